// A network of routers. A link has a lane for each virtual channel, with channel 0 innermost.

class RouterScene extends NetworkScene {
  static BUFFER = 56;  // the length of a full buffer, where that is under half of its lane

  constructor(recording) {
    super(recording);
    // In a grid or a circle, cables run between the routers' middles. In stages they have sockets.
    const [{to}, points] = recording.links.map((link) => [link, this.linkPoints[link.id]])
                               .find(([link]) => 'element' in link.to);
    const isCentred = distance(points.at(-1), between(...this.elements[to.element], 0.5)) < 2;
    this.band = isCentred ? 14 : this.isTwoWay ? 7 : 12;  // the width of one link's lanes
    if (isCentred) this.stopLinksAtRouters();
  }

  stopLinksAtRouters() {
    const TALLER = 7;  // each way, to make room for a cable's lanes
    for (const [topLeft, bottomRight] of this.elements) {
      topLeft[1] -= TALLER;
      bottomRight[1] += TALLER;
    }
    const leaving = (points, end) =>
        'element' in end ? afterLeaving(points, this.elements[end.element]) : points;
    this.linkPoints = this.recording.links.map(
        ({id, from, to}) => leaving(leaving(this.linkPoints[id], from).reverse(), to).reverse());
  }

  laneWidth(unit) {
    return Math.min(this.band * unit / this.recording.routers.vcs, 6);
  }

  drawBackground(stage, pen) {
    const {links, routers: {vcs}} = this.recording;
    if (stage.laneWidth < 2) return stage.drawLinks(pen);  // lanes would merge into a grey
    for (const link of links) {
      for (let vc = 0; vc < vcs; ++vc) pen.line(stage.lane({link, vc}).points, FAINT, 0.6);
    }
  }

  drawChannels(stage, time) {
    const {pen, width} = stage;
    this.fronts = new Map();  // where on its lane each crossing's first flit in the buffer is
    for (const channel of new Channels(this.recording, Math.floor(time)).used.values()) {
      const lane = stage.lane(channel);
      const full = Math.min(0.5, RouterScene.BUFFER * stage.unit / lane.length);
      const share = full / this.recording.routers.depth;
      // A node's circle covers the end of its links.
      const covered = (place) => 'node' in place ? stage.nodeSize(this.nodes[0]) / lane.length : 0;
      let end = 1 - covered(channel.link.to);
      for (const {crossing, flits} of channel.held) {
        const points = lane.slice(end - flits * share, end);
        pen.line(points, colourOf(crossing.packet), width);
        stage.targets.push({packet: crossing.packet, points});
        this.fronts.set(crossing, end);
        end -= flits * share;
      }
      if (channel.credits > 0) continue;
      const start = covered(channel.link.from);
      const mark = Math.min(0.2, Math.max(7, 2 * width) / lane.length);
      pen.line(lane.slice(start, start + mark), ALARM, width);
    }
  }

  drawWaiting(stage, crossing) {
    const size = this.recording.routers.vcs > 1 ? Math.min(stage.width, 2.8) : stage.width;
    stage.drawHeadAt(crossing, this.fronts.get(crossing), size);
  }

  through(stage, crossing, next) {
    const [from, to] = [stage.lane(crossing).at(1), stage.lane(next).at(0)];
    const centre = this.centreOf(stage, crossing.link.to.element);
    return [from, between(between(from, to, 0.5), centre, 0.3), to];
  }

  drawSelection(stage, router) {
    stage.pen.box(stage.boxOf(this.elements[router]), null, INK, 2.5);
  }

  routerAt(stage, point) {
    const router = this.elements.findIndex(
        (corners) => isInside(point, corners.map((corner) => stage.toScreen(corner))));
    return router < 0 ? undefined : router;
  }
}
