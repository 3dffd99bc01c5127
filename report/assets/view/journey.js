// Where each of a packet's cycles went. Every figure is a difference of two recorded times.

const SWITCH_CYCLES = 2;  // from a byte on an input link to its being on the output link

function hopSteps(crossing, next, isMatrix) {
  const at = isMatrix ? 'Switch' : `Element ${crossing.link.to.element}`;
  const output = `output ${next.link.from.port}`;
  const earliestRead = crossing.arrival + 1;
  const routeRead = clamp(crossing.routeRead ?? earliestRead, earliestRead, next.first - 2);
  const consumed = crossing.packet.destinations.length > 1 ? crossing.packet.route.length : 1;
  const nextByte = crossing.timeOfSymbol(consumed) + crossing.link.delay;
  const ready = clamp(nextByte, routeRead, next.first - SWITCH_CYCLES);
  const wait = next.first - SWITCH_CYCLES - ready;
  const setup = isMatrix ? Math.min(wait, SETUP_CYCLES) : 0;
  const where = crossing.has(FLAG.queued) ? 'in the central queue' : 'at its input';
  return [
    {text: `Link ${crossing.link.id}: its length`, cycles: crossing.link.delay},
    {text: `${at}: route byte, and crossing`, cycles: HOP_CYCLES},
    {text: `${at}: behind another packet`, cycles: routeRead - earliestRead, lost: true},
    {text: `${at}: waiting for its next byte`, cycles: ready - routeRead, lost: true},
    {text: `${at}: making the circuit`, cycles: setup},
    {text: `${at}: waiting for ${output}, ${where}`, cycles: wait - setup, lost: true},
  ];
}

function routerSteps(crossing, next) {
  const at = `Router ${crossing.link.to.element}`;
  const output = `output ${next.link.from.port}`;
  const {arrival, routeRead} = crossing;
  return [
    {text: `Link ${crossing.link.id}: its length`, cycles: crossing.link.delay},
    {text: `${at}: buffer, and crossing`, cycles: ROUTER_HOP_CYCLES},
    {text: `${at}: behind another packet`, cycles: routeRead - (arrival + 1), lost: true},
    {text: `${at}: waiting for ${output}`, cycles: next.first - 1 - routeRead, lost: true},
  ];
}

// From the head's reaching the end of the packet's last link.
function finalSteps({path, end}, {routers, symbol}) {
  const final = path.at(-1);
  if (routers && 'element' in final.link.to) return [];
  const steps = [
    {text: `Its ${symbol}s on the last link`, cycles: final.symbols},
    {text: 'Gaps between them', cycles: final.last + 1 - final.first - final.symbols, lost: true},
  ];
  if (!routers || end === Infinity) return steps;
  const buffered = end - (final.last + final.link.delay + 1);
  return [...steps, {text: 'Waiting for its node to take them', cycles: buffered, lost: true}];
}

// A list of {text, cycles, lost}; those that are lost were spent waiting.
function journeyOf(packet, recording) {
  const {path} = packet;
  const final = path.at(-1);
  const offered = packet.first - 1;
  const stepsOf = recording.routers ? routerSteps : hopSteps;
  const steps = [
    {text: 'Waiting at its source', cycles: offered - (packet.created ?? offered), lost: true},
    {text: 'Onto the first link', cycles: 1},
    ...path.slice(1).flatMap((next) => stepsOf(next.previous, next, recording.isMatrix)),
    {text: `Link ${final.link.id}: its length`, cycles: final.link.delay},
    ...finalSteps(packet, recording),
  ];
  return steps.filter((step) => step.cycles !== 0);
}

// Where a packet is once no flit can move.
function whereStuck({path}) {
  const {link: {to}, vc, routeRead} = path.at(-1);
  if ('node' in to) return `It is stuck on its way into node ${to.node}.`;
  const place = routeRead === null ? 'behind another packet in' : 'at the front of';
  return `It is stuck, with its head ${place} the buffer of ${endName(to, 'router')} vc ${vc}.`;
}

// What went wrong, if anything.
function problemsOf(packet) {
  const final = packet.path.at(-1);
  const damaged = packet.path.find((crossing) => crossing.has(FLAG.damaged));
  const notes = damaged ? [`It met a fault on link ${damaged.link.id}.`] : [];
  if (final.has(FLAG.cutShort)) notes.push('A link that was recovering cut it short.');
  if (final.has(FLAG.refused)) return [...notes, `It was refused at ${endName(final.link.to)}.`];
  if (final.has(FLAG.unfinished)) return [...notes, 'The run ended before it arrived.'];
  if ('element' in final.link.to) {
    return [...notes, `It went no further than ${endName(final.link.to)}.`];
  }
  return final.has(FLAG.markedBad) ? [...notes, 'It arrived marked as bad.'] : notes;
}
