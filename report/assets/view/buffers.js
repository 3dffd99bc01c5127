// The table of one router's input buffers: a row for each port, and a column for each channel.

function describeChannel({vc, held, credits}) {
  const flits = held.map(
      ({crossing, flits}) => `${counted(flits, 'flit')} of packet ${crossing.packet.number}`);
  return `vc ${vc}: ${flits.join(', ') || 'empty'}; its sender has ${counted(credits, 'credit')}`;
}

function fillBuffer(cell, channel, depth, choose) {
  cell.title = describeChannel(channel);
  const buffer = cell.appendChild(document.createElement('div'));
  buffer.className = channel.credits === 0 ? 'buffer no-credit' : 'buffer';
  for (const {crossing: {packet}, flits} of channel.held) {
    const part = buffer.appendChild(document.createElement('span'));
    Object.assign(part, {textContent: flits, onpointerdown: () => choose(packet)});
    Object.assign(part.style, {width: `${100 * flits / depth}%`, background: colourOf(packet)});
  }
}

// choose(packet) is called when one is pressed.
function showBuffers(router, recording, cycle, choose) {
  const table = $('#buffers');
  table.replaceChildren();
  $('#router-hint').textContent = router === undefined ?
      'Click one for its input buffers.' :
      `Input buffers of ${recording.routers.depth} flits, with the front on the right.`;
  if (router === undefined) return;

  const {vcs, depth} = recording.routers;
  const channels = new Channels(recording, cycle);
  const heading = table.createTHead().insertRow();
  heading.insertCell().textContent = 'Port, from';
  for (let vc = 0; vc < vcs; ++vc) heading.insertCell().textContent = vcs > 6 ? vc : `vc ${vc}`;
  const body = table.createTBody();
  const inputs = recording.links.filter(({to}) => to.element === router);
  for (const link of inputs.sort((a, b) => a.to.port - b.to.port)) {
    const row = body.insertRow();
    row.insertCell().textContent = `${link.to.port}, ${recording.shortName(link.from)}`;
    for (let vc = 0; vc < vcs; ++vc) {
      fillBuffer(row.insertCell(), channels.of(link, vc), depth, choose);
    }
  }
}
