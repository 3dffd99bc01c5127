// A wormhole network, where Graphviz placed it. A scene has its own units, with y downwards.

class NetworkScene {
  constructor(recording) {
    this.recording = recording;
    this.stretch = [1.6, 3];
    this.nodes = [];
    this.elements = [];
    this.boards = [];
    for (const object of recording.layout.objects) this.place(object);
    const cables = new Map(recording.layout.edges.map(({tooltip, pos}) => [tooltip, pos]));
    this.isTwoWay = cables.size < recording.links.length;
    this.linkPoints = recording.links.map((link) => {
      const [from, to] = [endName(link.from), endName(link.to)];
      const forwards = cables.get(`${from} to ${to}`);
      const text = forwards ?? cables.get(`${to} to ${from}`);
      const points = flattened(text.split(' ').map(NetworkScene.point));
      if (!forwards) points.reverse();
      // A stretched picture's nodes stay round, so links run to their middles.
      const centres = (end) => this.nodes.filter(({id}) => id === end.node).map(({at}) => at);
      if ('node' in link.from) points.splice(0, 1, centres(link.from)[0]);
      if ('node' in link.to) points.splice(-1, 1, centres(link.to).at(-1));
      return points;
    });
  }

  static point(text) {
    const [x, y] = text.split(',').map(Number);
    return [x, -y];
  }

  place({name, pos, width, height, bb}) {
    const POINTS_IN_AN_INCH = 72;
    if (bb) {
      const [left, bottom, right, top] = bb.split(',').map(Number);
      this.boards.push([[left, -top], [right, -bottom]]);
      return;
    }
    const id = Number(name.slice(1));
    const [x, y] = NetworkScene.point(pos);
    const [dx, dy] = [width, height].map((inches) => inches * POINTS_IN_AN_INCH / 2);
    if (name[0] === 'e') this.elements[id] = [[x - dx, y - dy], [x + dx, y + dy]];
    if (name[0] !== 'e') this.nodes.push({id, at: [x, y], radius: dx});
  }

  drawBackground(stage, pen) {
    for (const corners of this.boards) pen.box(stage.boxOf(corners), '#f3f5f7');
    stage.drawLinks(pen);
  }

  drawSwitches(stage, time) {
    const {pen} = stage;
    const {queues, queueLimit, elementConditions} = this.recording;
    this.elements.forEach((corners, id) => {
      const box = stage.boxOf(corners);
      const [x, y, width, height] = box;
      const condition = valueAt(elementConditions[id], time);
      pen.box(box, ['#e3eefb', FAINT, '#fff3c4'][condition], '#616e7c');
      const bytes = valueAt(queues[id], time);
      if (bytes > 0) {
        pen.box([x, y + 1, Math.max(2, width * bytes / queueLimit), height - 2], '#f5b942');
      }
      if (condition === CONDITION.broken) pen.cross([x + width / 2, y + height / 2], height / 2);
    });
  }

  drawLabels(stage, time) {
    this.elements.forEach((corners, id) => {
      const [x, y, width, height] = stage.boxOf(corners);
      const size = Math.min(13, width / 3.2, height / 2.4);
      const bytes = valueAt(this.recording.queues[id], time);
      const shift = bytes > 0 ? size / 2 : 0;
      const write = (words, dy) => stage.pen.textOnWhite(words, [x + width / 2, y + dy], size);
      write(this.recording.shortName({element: id}), height / 2 - shift);
      if (bytes > 0) write(`${bytes} B`, height / 2 + shift);
    });
  }

  // The way through the switch from one link to the next, in pixels.
  through(stage, {link}, {link: next}) {
    const [from, to] = [stage.lines[link.id].at(1), stage.lines[next.id].at(0)];
    const centre = this.centreOf(stage, link.to.element);
    const turnsBack = (from[1] - centre[1]) * (to[1] - centre[1]) > 0;
    if (!turnsBack) return [from, to];
    return [from, between(from, centre, 0.3), between(to, centre, 0.3), to];
  }

  // rank(place) counts the packets that wait there already.
  drawWaiting(stage, crossing, rank) {
    if (!crossing.has(FLAG.queued)) return stage.drawBlockedHead(crossing, rank(crossing.link));
    const corners = this.elements[crossing.link.to.element];
    const [x, y, width, height] = stage.boxOf(corners);
    const side = clamp(width / 9, 3, 10);
    const [place, inARow] = [rank(corners), Math.floor((width - 2) / (side + 1)) || 1];
    const left = x + 2 + place % inARow * (side + 1);
    const top = y + Math.min(2 + Math.floor(place / inARow) * (side + 1), height - side);
    stage.pen.box([left, top, side, side], colourOf(crossing.packet));
    stage.targets.push({packet: crossing.packet, points: [[left + side / 2, top + side / 2]]});
  }

  centreOf(stage, element) {
    return stage.toScreen(between(...this.elements[element], 0.5));
  }
}
