// Draws a scene, and the packets in it, at one moment.

class Stage {
  static EVENT_CYCLES = 60;  // for which an event stays marked
  static MOST_LABELS = 3;

  constructor(canvas, recording) {
    this.recording = recording;
    const Scene = recording.isMatrix ? MatrixScene : recording.routers ? RouterScene : NetworkScene;
    this.scene = new Scene(recording);
    this.pen = new Pen(canvas);
    this.ground = new Pen(document.createElement('canvas'));  // the static background
    this.zoom = 1;
    this.shift = [0, 0];
    this.targets = [];
    const corners = [...this.scene.linkPoints.flat(), ...(this.scene.elements ?? []).flat()];
    this.bounds = [0, 1].map((axis) => {
      const all = corners.map((point) => point[axis]).sort((a, b) => a - b);
      return [all[0] - 16, all.at(-1) + 16];
    });
  }

  // After a change of size, zoom or position.
  arrange() {
    const size = [this.pen.canvas.clientWidth, this.pen.canvas.clientHeight];
    const fits = this.bounds.map(([low, high], axis) => size[axis] / (high - low));
    const even = Math.min(...fits, 2);
    this.scale =
        fits.map((fit, axis) => this.zoom * Math.min(fit, even * this.scene.stretch[axis]));
    this.shift = this.shift.map((shift, axis) => {
      const spare = Math.max(0, this.scale[axis] / fits[axis] - 1) * size[axis] / 2;
      return clamp(shift, -spare, spare);
    });
    this.origin = this.bounds.map(
        ([low, high], axis) =>
            size[axis] / 2 + this.shift[axis] - this.scale[axis] * (low + high) / 2);
    this.unit = Math.min(...this.scale);
    this.arrangeLinks();

    this.pen.fit(...size);
    this.ground.fit(...size);
    this.ground.box([0, 0, ...size], '#fff');
    this.scene.drawBackground(this, this.ground);
  }

  arrangeLinks() {
    const {routers} = this.recording;
    this.laneWidth = routers ? this.scene.laneWidth(this.unit) : clamp(3.2 * this.unit, 2, 6);
    this.width = routers ? Math.max(1.2, 0.85 * this.laneWidth) : this.laneWidth;  // of a worm
    this.linkWidth = Math.max(this.width, this.laneWidth * (routers?.vcs ?? 1));
    const offset = this.scene.isTwoWay ? this.linkWidth / 2 + (routers ? 0.8 : 0.2) : 0;
    this.lines = this.scene.linkPoints.map(
        (points) => new Line(points.map((point) => this.toScreen(point)), offset));
    this.lanes = this.lines.map(() => []);
  }

  // The line of one virtual channel of a link.
  lane({link, vc}) {
    const middle = ((this.recording.routers?.vcs ?? 1) - 1) / 2;
    return this.lanes[link.id][vc] ??=
               new Line(this.lines[link.id].points, (vc - middle) * this.laneWidth);
  }

  drawLinks(pen) {
    for (const line of this.lines) pen.line(line.points, FAINT, 1);
  }

  // Keeps the point that is `from` pixels off the middle in its place.
  zoomBy(factor, from = [0, 0]) {
    const change = clamp(this.zoom * factor, 1, 32) / this.zoom;
    this.zoom *= change;
    this.shift = this.shift.map((shift, axis) => from[axis] + (shift - from[axis]) * change);
    this.arrange();
  }

  panBy(pixels) {
    this.shift = this.shift.map((shift, axis) => shift + pixels[axis]);
    this.arrange();
  }

  toScreen([x, y]) {
    return [this.origin[0] + x * this.scale[0], this.origin[1] + y * this.scale[1]];
  }

  boxOf(corners) {
    const [[left, top], [right, bottom]] = corners.map((corner) => this.toScreen(corner));
    return [left, top, right - left, bottom - top];
  }

  draw({time, selected, router, heat}) {
    const {pen, scene, recording} = this;
    pen.context.drawImage(this.ground.canvas, 0, 0, pen.width, pen.height);
    this.targets = [];
    if (heat) this.drawHeat();
    if (selected) this.drawRoutes(selected);
    recording.linkConditions.forEach((track, id) => {
      if (valueAt(track, time)) pen.line(this.lines[id].points, ALARM, this.width * 0.7, [6, 4]);
    });
    if (!heat || !recording.isMatrix) scene.drawSwitches(this, time);
    if (!heat) this.drawPackets(time);
    if (router !== undefined) scene.drawSelection(this, router);
    scene.drawLabels(this, time);
    this.drawNodes(time);
    this.drawEvents(time);
  }

  drawHeat() {
    const most = this.recording.busiest[0].load;
    for (const link of [...this.recording.busiest].reverse()) {
      if (link.load === 0) continue;
      this.pen.line(
          this.lines[link.id].points, heatColour(link.load / most), Math.min(this.linkWidth, 8));
    }
  }

  drawRoutes(packet) {
    const {pen} = this;
    for (const link of packet.formerRoute ?? []) {
      pen.line(this.lines[link.id].points, '#616e7c', 2, [2, 4]);
    }
    for (const crossing of packet.crossings) {
      const inside = crossing.previous ? this.scene.through(this, crossing.previous, crossing) : [];
      pen.line([...inside, ...this.lane(crossing).points], '#ffe97a', this.width + 7);
    }
  }

  drawPackets(time) {
    const crossings = this.recording.packetsAt(time).flatMap((packet) => packet.crossings);
    for (const crossing of crossings) this.drawWorm(crossing, time);
    if (this.recording.routers) this.scene.drawChannels(this, time);
    const waiting = new Map();
    const rank = (place) => waiting.set(place, (waiting.get(place) ?? -1) + 1).get(place);
    for (const crossing of crossings.sort((a, b) => a.first - b.first)) {
      if (this.recording.isWaiting(crossing, time))
        this.scene.drawWaiting(this, crossing, rank, time);
    }
  }

  // A byte is on a link for one cycle. The picture spreads a hop's cycles along it.
  drawWorm(crossing, time) {
    const {pen, width} = this;
    const {link, packet, previous} = crossing;
    const {hopCycles} = this.recording;
    const travel = link.delay + ('node' in link.to ? HOP_CYCLES - 1 : hopCycles);
    const head = Math.min(1, (time + 1 - crossing.first) / travel);
    const tail = crossing.has(FLAG.open) ? 0 : Math.max(0, (time - crossing.last) / travel);
    if (time < crossing.first || tail >= 1) return;

    const inside = previous && tail === 0 ? this.scene.through(this, previous, crossing) : [];
    const points = [...inside, ...this.lane(crossing).slice(tail, head)];
    const cycle = Math.floor(time);
    const moves = tail > 0 || crossing.symbolsBetween(cycle, cycle + 1) > 0;
    pen.context.globalAlpha = moves ? 1 : 0.4;
    pen.line(points, colourOf(packet), width);
    pen.context.globalAlpha = 1;
    if (moves)
      pen.line(points, '#ffffffb0', width / 2, [width / 2, 2 * width], -time * width * 0.8);
    if (time < crossing.arrival + (crossing.next.length ? hopCycles : travel)) {
      pen.circle(points.at(-1), width, colourOf(packet));
    }
    if (crossing.has(FLAG.damaged | FLAG.markedBad) && time >= crossing.last - 2) {
      pen.cross(this.lines[link.id].at(Math.max(tail, 0.1)), width + 1);
    }
    this.targets.push({packet, points});
  }

  // Draws a blocked packet's head, behind the `rank` others that wait on the same link.
  drawBlockedHead(crossing, rank) {
    this.drawHeadAt(crossing, 1 - rank * 2.6 * this.width / this.lane(crossing).length);
  }

  drawHeadAt(crossing, part, size = this.width) {
    const {packet} = crossing;
    const at = this.lane(crossing).at(part);
    this.pen.circle(at, size * 1.15, colourOf(packet), ALARM, size / 2);
    this.targets.push({packet, points: [at]});
  }

  nodeSize({radius}) {
    return Math.min(radius * this.unit, 15);
  }

  drawNodes(time) {
    for (const {id, at, radius} of this.scene.nodes) {
      const centre = this.toScreen(at);
      const size = this.nodeSize({radius});
      this.pen.circle(centre, size, '#fff', '#616e7c');
      this.pen.text(id, centre, Math.min(12, size * 1.25));
      if (valueAt(this.recording.nodeConditions[id], time)) this.pen.cross(centre, size);
    }
  }

  drawEvents(time) {
    const recent = this.recording.events.filter(
        (event) => event.time <= time && time < event.time + Stage.EVENT_CYCLES);
    recent.slice(-Stage.MOST_LABELS).forEach(({where, text}, row) => {
      const [x, y] = 'link' in where ? this.lines[where.link].at(0.75) :
          'node' in where ? this.toScreen(this.scene.nodes.find(({id}) => id === where.node).at) :
                            this.scene.centreOf(this, where.element);
      this.pen.circle([x, y], 13, null, ALARM, 2.5);
      this.pen.label(text.split(':')[0], [x, y - 26 - 20 * row]);
    });
  }

  packetAt(point) {
    return this.nearest(this.targets, point)?.packet;
  }

  linkAt(point) {
    return this
        .nearest(this.lines.map(({points}, id) => ({points, id})), point, this.linkWidth + 4)
        ?.id;
  }

  nearest(things, point, reach = this.width + 4) {
    let [best, least] = [undefined, reach];
    for (const thing of things) {
      const away = distanceToLine(thing.points, point);
      if (away <= least) [best, least] = [thing, away];
    }
    return best;
  }
}
