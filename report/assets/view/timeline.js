// A row for each node of a program: what it was doing, and when bytes left it.

const ACTIVITY_COLOURS = [null, '#0072b2', '#d55e00', '#009e73', '#e4e7eb'];

function drawTimeline(canvas, recording) {
  const {first, last, nodes} = recording;
  const row = clamp(176 / nodes, 1, 16);
  canvas.style.height = `${row * nodes}px`;
  const pen = new Pen(canvas);
  pen.fit(canvas.clientWidth, row * nodes);
  // Stretches that share a pixel then mix in proportion.
  pen.context.globalCompositeOperation = 'lighter';
  const scale = (pen.width - 2 * AXIS_PIXELS) / Math.max(1, last - first);
  const band = (node, from, to, colour, top, height) => {
    const [left, right] = [from, to].map((time) => (clamp(time, first, last) - first) * scale);
    pen.box([AXIS_PIXELS + left, (node + top) * row, right - left, height * row], colour);
  };

  recording.activities.forEach((track, node) => {
    forEachStretch(track, last, (from, to, activity) => {
      band(node, from, to, ACTIVITY_COLOURS[activity], 0, 0.68);
    });
    if (node % Math.ceil(11 / row) > 0) return;
    pen.text(`node ${node}`, [AXIS_PIXELS / 2, Math.max(5, (node + 0.45) * row)], 10, '#52606d');
  });
  for (const {source, crossings} of recording.packets) {
    if (source !== null) band(source, crossings[0].first, crossings[0].last + 1, INK, 0.68, 0.2);
  }
}
