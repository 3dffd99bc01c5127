// The text beside the picture. It is all set as text, never as markup.

const MOST_EVENTS = 300;

function fillTable(part, rows) {
  part.replaceChildren();
  for (const {text, cycles, lost} of rows) {
    const row = Object.assign(part.insertRow(), {className: lost ? 'lost' : ''});
    for (const cell of [text, cycles]) row.insertCell().textContent = cell;
  }
}

function describe(packet, {routers, symbol, deadlock}) {
  const hex = packet.route.map((byte) => byte.toString(16).padStart(2, '0')).join(' ');
  const {symbols} = packet.crossings[0];
  const {name, kind} = packet;
  const facts = [
    `${packet.crossings[0].has(FLAG.open) ? 'over ' : ''}${counted(symbols, symbol)}`,
    ...kind ? [`of kind "${kind}"`] : [],
    ...routers ? [] : [`route ${hex || 'none'}`],
  ];
  const isStuck = deadlock !== null && packet.end === Infinity;
  return [
    `${name[0].toUpperCase()}${name.slice(1)}: ${facts.join(', ')}.`,
    ...packet.formerRoute ? ['The dotted line is the route that it had before.'] : [],
    ...isStuck ? [whereStuck(packet)] : problemsOf(packet),
  ].join(' ');
}

function chartOfHops(packet, recording) {
  const labels = packet.path.map(({link, vc}) => {
    const [from, to] = [link.from, link.to].map((end) => recording.shortName(end));
    return `${from} \u2192 ${to}${recording.routers ? `, vc ${vc}` : ''}`;
  });
  const bars = (spans) => packet.path.flatMap((c, i) => spans(c).map((x) => ({x, y: labels[i]})));
  $('#hops').style.height = `${44 + 20 * Math.max(2, labels.length)}px`;
  return new Chart($('#hops canvas'), {
    type: 'bar',
    data: {
      labels,
      datasets: [
        {data: bars(({bursts}) => bursts), backgroundColor: colourOf(packet)},
        {data: bars(({first, last}) => [[first, last + 1]]), backgroundColor: FAINT},
      ],
    },
    options: {
      indexAxis: 'y',
      grouped: false,
      animation: false,
      maintainAspectRatio: false,
      events: [],
      plugins: {legend: {display: false}},
      scales: {
        x: {
          beginAtZero: false,
          ticks: {precision: 0, maxRotation: 0},
          title: {display: true, text: 'cycle', padding: 0},
        },
        y: {ticks: {autoSkip: false}},
      },
    },
  });
}

function showPacket(packet, recording) {
  Chart.getChart($('#hops canvas'))?.destroy();
  $('#details').hidden = !packet;
  $('#packet').value = packet?.number ?? '';
  if (!packet) {
    const held = counted(recording.packets.length, 'packet');
    $('#about').textContent = `This view holds ${held}. Click one, or press N.`;
    return;
  }
  $('#about').textContent = describe(packet, recording);
  chartOfHops(packet, recording);
  const steps = journeyOf(packet, recording);
  fillTable($('#journey tbody'), steps);
  const final = packet.path.at(-1);
  const arrived = 'node' in final.link.to && !final.has(FLAG.unfinished);
  const text = !arrived ? 'Cycles so far' : packet.created === null ? 'Network latency' : 'Latency';
  fillTable($('#journey tfoot'), [{text, cycles: steps.reduce((sum, s) => sum + s.cycles, 0)}]);
}

function listLinks(recording) {
  const rows = recording.busiest.slice(0, 6).map(
      ({id, name, load}) => ({text: `${id}: ${name}`, cycles: load.toFixed(2)}));
  fillTable($('#links tbody'), rows);
  $('#heat-most').textContent =
      `${recording.busiest[0].load.toFixed(2)} ${recording.symbol}s a cycle, over the whole view`;
}

function listEvents(recording, choose) {
  const {events} = recording;
  $('#events').hidden = events.length === 0;
  for (const event of events.slice(0, MOST_EVENTS)) {
    const button = document.createElement('button');
    const others = event.others ? ` and ${counted(event.others, 'other')}` : '';
    button.textContent =
        `${event.time}: ${recording.placeName(event.where)}${others}: ${event.text}`;
    button.onclick = () => choose(event);
    $('#events ol').appendChild(document.createElement('li')).append(button);
  }
  if (events.length <= MOST_EVENTS) return;
  $('#events p').textContent = `And ${events.length - MOST_EVENTS} more, which E steps through.`;
}
