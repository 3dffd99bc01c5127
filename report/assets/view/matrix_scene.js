// The matrix switch: a row for each input, and a column for each output.

class MatrixScene {
  static PITCH = 24;

  constructor(recording) {
    const {PITCH} = MatrixScene;
    this.recording = recording;
    this.stretch = [2, 1];
    this.isTwoWay = false;
    this.edge = recording.nodes * PITCH;
    const lead = Math.max(2 * PITCH, this.edge / 8);
    const sender = (id) => [-lead, (id + 0.5) * PITCH];
    const receiver = (id) => [(id + 0.5) * PITCH, this.edge + lead];
    this.nodes = [sender, receiver].flatMap(
        (place) => Array.from(
            {length: recording.nodes}, (_, id) => ({id, at: place(id), radius: PITCH * 0.46})));
    this.linkPoints = recording.links.map(
        ({from, to}) => 'node' in from ?
            [sender(from.node), this.crosspoint(from.node, -0.5)] :
            [this.crosspoint(recording.nodes - 0.5, to.node), receiver(to.node)]);
  }

  crosspoint(input, output) {
    return [(output + 0.5) * MatrixScene.PITCH, (input + 0.5) * MatrixScene.PITCH];
  }

  circuit(stage, input, output) {
    const last = this.recording.nodes - 0.5;
    return [[input, -0.5], [input, output], [last, output]].map(
        (place) => stage.toScreen(this.crosspoint(...place)));
  }

  drawBackground(stage, pen) {
    pen.box(stage.boxOf([[0, 0], [this.edge, this.edge]]), '#f3f7fd', '#616e7c');
    for (let port = 0; port < this.recording.nodes; ++port) {
      const at = (port + 0.5) * MatrixScene.PITCH;
      for (const ends of [[[0, at], [this.edge, at]], [[at, 0], [at, this.edge]]]) {
        pen.line(ends.map((point) => stage.toScreen(point)), '#dde3ea', 1);
      }
    }
    stage.drawLinks(pen);
  }

  drawSwitches(stage, time) {
    this.recording.circuits.forEach((track, output) => {
      const input = valueAt(track, time) - 1;
      if (input < 0) return;
      const points = this.circuit(stage, input, output);
      stage.pen.line(points, INK, 1.2);
      stage.pen.circle(points[1], stage.width * 1.1, INK);
    });
  }

  drawLabels(stage, time) {
    if (valueAt(this.recording.elementConditions[0], time) !== CONDITION.broken) return;
    stage.pen.cross(this.centreOf(stage), 30);
  }

  through(stage, {link}, {link: next}) {
    return this.circuit(stage, link.to.port, next.from.port);
  }

  drawWaiting(stage, crossing, rank, time) {
    stage.drawBlockedHead(crossing, rank(crossing.link));
    if (time < (crossing.routeRead ?? Infinity)) return;  // it has not yet asked for a circuit
    for (const output of crossing.packet.destinations) {
      const wanted = this.circuit(stage, crossing.link.to.port, output).slice(0, 2);
      stage.pen.line(wanted, INK, 1, [1, 3]);
      stage.pen.circle(wanted[1], stage.width, '#fff', INK);
    }
  }

  centreOf(stage) {
    return stage.toScreen([this.edge / 2, this.edge / 2]);
  }
}
