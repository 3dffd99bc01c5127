// A chart of the whole window, under which the slider runs.

const AXIS_PIXELS = 52;  // the style sheet's --axis

function drawOverview(canvas, recording) {
  const {first, last} = recording;
  const count = Math.min(400, last + 1 - first);
  const cycles = (last + 1 - first) / count;

  // The mean, in each of `count` spans, of values that hold over stretches of time.
  const means = (visit) => {
    const points = Array.from({length: count}, (_, i) => ({x: first + i * cycles, y: 0}));
    visit((from, to, value) => {
      for (let i = Math.max(0, Math.floor((from - first) / cycles)); points[i]?.x < to; ++i) {
        const {x} = points[i];
        points[i].y += value * (Math.min(to, x + cycles) - Math.max(from, x)) / cycles;
      }
    });
    return points;
  };
  const underWay = means((add) => recording.packets.forEach((p) => add(p.first, p.end, 1)));
  const waiting = (add) => {
    for (const {arrival, leaves} of recording.packets.flatMap((packet) => packet.crossings)) {
      if (leaves > arrival + ROUTER_HOP_CYCLES) add(arrival + ROUTER_HOP_CYCLES, leaves, 1);
    }
  };
  const held = (add) => {
    for (const track of recording.isMatrix ? recording.circuits : recording.queues) {
      forEachStretch(
          track, last + 1,
          (from, to, value) => add(from, to, recording.isMatrix ? Math.sign(value) : value));
    }
  };
  const [label, second] = recording.routers ?
      ['heads waiting', waiting] :
      [recording.isMatrix ? 'circuits open' : 'bytes in central queues', held];

  const curve = (label, data, colour, yAxisID) =>
      ({label, data, yAxisID, borderColor: colour, backgroundColor: colour, showLine: true});
  const datasets = [
    curve('packets under way', underWay, '#0072b2', 'y'),
    curve(label, means(second), '#e69f00', 'held')
  ];
  if (recording.events.length > 0) {
    const marks = recording.events.slice(0, 1000).map(({time}) => ({x: time, y: 0}));
    datasets.push({...curve('events', marks, ALARM, 'y'), showLine: false, pointRadius: 3});
  }
  const axis = (position, color) => ({
    position,
    min: 0,
    ticks: {color, maxTicksLimit: 3},
    grid: {display: false},
    afterFit: (scale) => scale.width = AXIS_PIXELS,
  });
  new Chart(canvas, {
    type: 'scatter',
    data: {datasets},
    options: {
      animation: false,
      maintainAspectRatio: false,
      events: [],
      elements: {point: {radius: 0}, line: {borderWidth: 1.5}},
      plugins: {legend: {labels: {boxHeight: 2, boxWidth: 18, padding: 6}}},
      scales: {
        x: {min: first, max: Math.max(last, first + 1), ticks: {maxRotation: 0}},
        y: axis('left', '#0072b2'),
        held: axis('right', '#b07900'),
      },
    },
  });
}
