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

// A list of {text, cycles, lost}; those that are lost were spent waiting.
function journeyOf(packet, isMatrix) {
  const {path} = packet;
  const final = path.at(-1);
  const offered = packet.first - 1;
  const steps = [
    {text: 'Waiting at its source', cycles: offered - (packet.created ?? offered), lost: true},
    {text: 'Onto the first link', cycles: 1},
    ...path.slice(1).flatMap((next) => hopSteps(next.previous, next, isMatrix)),
    {text: `Link ${final.link.id}: its length`, cycles: final.link.delay},
    {text: 'Its bytes on the last link', cycles: final.symbols},
    {text: 'Gaps between them', cycles: final.last + 1 - final.first - final.symbols, lost: true},
  ];
  return steps.filter((step) => step.cycles !== 0);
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
