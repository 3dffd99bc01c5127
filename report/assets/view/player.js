// The moment and the packet that are shown.

const SPEEDS = [2, 5, 10, 20, 50, 100, 200, 500, 1000, 10000, 100000];

class Player {
  constructor(recording, stage) {
    Object.assign(this, {recording, stage, time: recording.first, selected: undefined});
    this.playing = false;
  }

  seek(time) {
    this.time = clamp(time, this.recording.first, this.recording.last);
    this.draw();
  }

  step(cycles) {
    this.play(false);
    this.seek(Math.floor(this.time) + cycles);
  }

  play(playing) {
    cancelAnimationFrame(this.frame);
    this.playing = playing;
    $('#play').textContent = playing ? 'Pause' : 'Play';
    if (!playing) return this.seek(Math.floor(this.time));
    if (this.time >= this.recording.last) this.seek(this.recording.first);
    let before;
    const advance = (now) => {
      // The step is capped, so that time does not leap after the page was hidden.
      const seconds = Math.min(0.1, (now - (before ?? now)) / 1000);
      before = now;
      this.seek(this.time + seconds * $('#speed').value);
      if (this.time >= this.recording.last) return this.play(false);
      this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }

  select(packet) {
    this.selected = packet;
    showPacket(packet, this.recording);
    this.draw();
  }

  selectRouter(router) {
    this.router = this.recording.routers && this.stage.scene.elements[router] ? router : undefined;
    $('#router').value = this.router ?? '';
    this.draw();
  }

  selectNothing() {
    this.select(undefined);
    this.selectRouter(undefined);
  }

  // Selects it, and goes to its start.
  visit(packet) {
    if (!packet) return;
    this.select(packet);
    this.seek(packet.first);
  }

  visitNumber(number) {
    const packet = this.recording.packets.find((each) => each.number === number);
    if (packet) return this.visit(packet);
    this.select(undefined);
    $('#about').textContent = `Packet ${number} is not in this view.`;
  }

  visitNeighbour(direction) {
    const {packets} = this.recording;
    if (this.selected) return this.visit(packets[packets.indexOf(this.selected) + direction]);
    this.visit(
        direction > 0 ? packets.find(({first}) => first >= this.time) :
                        packets.findLast(({first}) => first < this.time));
  }

  visitEvent(event) {
    if (!event) return;
    if (event.packet) this.select(event.packet);
    this.seek(event.time);
  }

  draw() {
    const {recording, time, selected, router} = this;
    const heat = $('#heat').checked;
    $('#links').hidden = $('#heat-key').hidden = !heat;
    $('#worm-key').hidden = heat;
    this.stage.draw({time, selected, router, heat});

    const cycle = Math.floor(time);
    $('#cycle').value = $('#scrub').value = cycle;
    if (recording.routers) showBuffers(router, recording, cycle, (packet) => this.select(packet));
    const span = Math.max(1, recording.last - recording.first);
    $('#cursor').style.setProperty('--at', (time - recording.first) / span);
    const packets = recording.packetsAt(cycle);
    const waiting =
        packets.filter(({crossings}) => crossings.some((c) => recording.isWaiting(c, cycle)));
    $('#status').textContent =
        `${counted(packets.length, 'packet')} under way, ${waiting.length} waiting`;
  }
}
