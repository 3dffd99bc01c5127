// The recording in #recording, indexed by time. It is in format 2:
//   links     {from, to, delay}; an end is {node} or {element, port}
//   packets   [number, source, destinations, route bytes, created, kind, crossings]
//   crossing  [link, previous crossing, when its route was read, flags, then bursts]
//   burst     first cycle, symbols
//   track     time, value, time, value...; each holds until the next
// Format 2 adds these to format 1:
//   routers   {vcs, depth}, or null for any other kind of switch
//   deadlock  the last cycle in which a flit moved, if packets are stuck, or null
//   packets   on routers, end with each crossing's virtual channel, and then with the bursts of
//             the credits that the destination sent. A symbol is then a flit, and a route is read
//             when its head comes to the front of a buffer
'use strict';

const FLAG = {
  queued: 1,
  refused: 2,
  markedBad: 4,
  cutShort: 8,
  unfinished: 16,
  damaged: 32,
  open: 64
};
const CONDITION = {
  working: 0,
  broken: 1,
  diagnostic: 2
};

// The zero-load latency of a hop: from a head on one link to that head on the next.
const HOP_CYCLES = 3;
const ROUTER_HOP_CYCLES = 2;
const SETUP_CYCLES = 4;  // the extra cycles that a crossbar takes to set up a circuit

const $ = (selector) => document.querySelector(selector);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function endName(end, noun = 'element') {
  return 'node' in end ? `node ${end.node}` : `${noun} ${end.element} port ${end.port}`;
}

// Turns bursts into spans, each its first cycle and the one after its last.
function spansOf(bursts) {
  const spans = [];
  for (let i = 0; i < bursts.length; i += 2) spans.push([bursts[i], bursts[i] + bursts[i + 1]]);
  return spans;
}

function countBetween(spans, first, end) {
  return spans.reduce(
      (sum, [from, to]) => sum + Math.max(0, Math.min(to, end) - Math.max(from, first)), 0);
}

function valueAt(track, time) {
  let low = 0;
  for (let high = track.length / 2; low < high;) {
    const middle = (low + high) >> 1;
    [low, high] = track[2 * middle] <= time ? [middle + 1, high] : [low, middle];
  }
  return low === 0 ? 0 : track[2 * low - 1];
}

// Calls action(first, end, value) for each stretch of a track, up to `end`.
function forEachStretch(track, end, action) {
  for (let i = 0; i < track.length; i += 2) action(track[i], track[i + 2] ?? end, track[i + 1]);
}

// One packet on one link.
class Crossing {
  constructor(packet, links, [link, previous, routeRead, flags, ...bursts]) {
    Object.assign(this, {packet, routeRead, flags, link: links[link], next: [], vc: 0});
    this.bursts = spansOf(bursts);
    this.first = this.bursts[0][0];
    this.last = this.bursts.at(-1)[1] - 1;
    this.arrival = this.first + this.link.delay;
    this.symbols = this.symbolsBetween(-Infinity, Infinity);
    this.previous = packet.crossings[previous];
    this.previous?.next.push(this);
  }

  has(flag) {
    return (this.flags & flag) !== 0;
  }

  symbolsBetween(first, end) {
    return countBetween(this.bursts, first, end);
  }

  timeOfSymbol(index) {
    for (const [from, to] of this.bursts) {
      if (index < to - from) return from + index;
      index -= to - from;
    }
    return this.last;
  }

  // When its head left the switch at the link's end.
  get leaves() {
    if (this.next.length > 0) return this.next[0].first;
    const stays = 'element' in this.link.to && this.has(FLAG.unfinished) && !this.has(FLAG.refused);
    return stays ? Infinity : this.arrival;
  }
}

class Packet {
  constructor(links, [number, source, destinations, route, created, kind, crossings, ...channels]) {
    Object.assign(this, {number, source, destinations, route, created, kind, crossings: []});
    for (const each of crossings) this.crossings.push(new Crossing(this, links, each));
    this.first = this.crossings[0].first;
    this.end =
        Math.max(...this.crossings.map((c) => Math.max(c.last + c.link.delay + 1, c.leaves)));

    // A broadcast has many paths, of which this is the slowest.
    this.path = [this.crossings.at(-1)];
    while (this.path[0].previous) this.path.unshift(this.path[0].previous);
    this.shade = number;
    this.settled = this.end;  // after which nothing of it is on any wire
    if (channels.length > 0) this.addChannels(...channels);
  }

  // A router sends a flit's credit in the cycle that the flit is on the next link.
  addChannels(vcs, deliveryCredits) {
    // A busy source's packets lie side by side, and their numbers often differ by 8 or 16.
    this.shade += 3 * Math.floor(this.number / 8);
    this.crossings.forEach((crossing, i) => {
      crossing.vc = vcs[i];
      crossing.credits = crossing.next[0]?.bursts ?? spansOf(deliveryCredits);
      const isFreed = countBetween(crossing.credits, -Infinity, Infinity) === crossing.symbols;
      crossing.settled = isFreed ? crossing.credits.at(-1)[1] - 1 + crossing.link.delay : Infinity;
    });
    const final = this.path.at(-1);
    // It ends in the cycle in which its node takes its tail, the one before that flit's credit.
    this.end = final.has(FLAG.unfinished) ? Infinity : final.credits.at(-1)[1] - 2;
    this.settled = Math.max(this.end, ...this.crossings.map(({settled}) => settled));
  }

  get name() {
    const many = this.destinations.length > 1;
    const to = many ? `${this.destinations.length} nodes` :
        this.destinations.length ? `node ${this.destinations[0]}` :
                                   'nowhere';
    return this.source === null ? 'bytes that a fault made up' : `node ${this.source} to ${to}`;
  }
}

class Recording {
  static BUCKET_CYCLES = 256;
  static MOST_BUCKETS = 64;  // for one packet

  constructor(data) {
    Object.assign(this, data);
    this.last = Math.max(this.first, this.last);
    this.isMatrix = this.layout === null;
    this.hopCycles = this.routers ? ROUTER_HOP_CYCLES : HOP_CYCLES;
    this.symbol = this.routers ? 'flit' : 'byte';
    const nameOf = (end) => endName(end, this.routers ? 'router' : 'element');
    this.links.forEach((link, id) => {
      Object.assign(link, {id, name: `${nameOf(link.from)} to ${nameOf(link.to)}`, load: 0});
    });
    this.packets = data.packets.map((packet) => new Packet(this.links, packet));
    this.isProgram = this.packets.some((packet) => packet.kind) ||
        this.activities.some((track) => track.length > 0);
    this.index();
    this.measureLinks();
    this.events = [...this.events, ...this.faultEvents(), ...this.reroutes()];
    this.events.sort((a, b) => a.time - b.time);
  }

  index() {
    this.buckets = new Map();
    this.longLived = [];
    for (const packet of this.packets) {
      const [first, last] =
          [packet.first, packet.settled].map((time) => Math.floor(time / Recording.BUCKET_CYCLES));
      if (last - first > Recording.MOST_BUCKETS) {
        this.longLived.push(packet);
        continue;
      }
      for (let bucket = first; bucket <= last; ++bucket) {
        if (!this.buckets.has(bucket)) this.buckets.set(bucket, []);
        this.buckets.get(bucket).push(packet);
      }
    }
  }

  measureLinks() {
    const cycles = this.last + 1 - this.first;
    for (const crossing of this.packets.flatMap((packet) => packet.crossings)) {
      crossing.link.load += crossing.symbolsBetween(this.first, this.last + 1) / cycles;
    }
    this.busiest = [...this.links].sort((a, b) => b.load - a.load);
  }

  faultEvents() {
    const events = [];
    const add = (kind, tracks, texts) => tracks.forEach((track, id) => {
      forEachStretch(track, this.last, (time, end, condition) => {
        if (time < this.first) return;
        events.push({time, where: {[kind]: id}, text: texts[condition]});
      });
    });
    add('link', this.linkConditions, ['the fault ends', 'a fault strikes']);
    add('element', this.elementConditions, ['works again', 'stopped', 'in diagnostic mode']);
    add('node', this.nodeConditions, ['starts again', 'stopped']);

    // The fault manager deals with many elements at once.
    const merged = new Map();
    for (const event of events) {
      const key = `${event.time} ${Object.keys(event.where)} ${event.text}`;
      if (!merged.has(key)) merged.set(key, {...event, others: -1});
      ++merged.get(key).others;
    }
    return merged.values();
  }

  // Programs keep to one route for each pair, until the fault manager gives them another.
  reroutes() {
    const events = [];
    const latest = new Map();
    for (const packet of this.packets) {
      if (!packet.kind || ['probe', 'answer'].includes(packet.kind) || this.isMatrix) continue;
      const before = latest.get(packet.name);
      latest.set(packet.name, packet);
      if (!before || String(before.route) === String(packet.route)) continue;
      packet.formerRoute = this.linksOfRoute(before);
      const text = `new route to node ${packet.destinations[0]}`;
      events.push({time: packet.first, where: {node: packet.source}, text, packet});
    }
    return events;
  }

  // The whole of a fixed route, however far its packet came.
  linksOfRoute({crossings, route}) {
    const links = [crossings[0].link];
    for (const mask of route) {
      const {element} = links.at(-1).to;
      links.push(this.links.find(({from}) => from.element === element && mask >> from.port & 1));
    }
    return links;
  }

  // Those that have anything on a wire or in a switch, and some more.
  packetsNear(time) {
    return [
      ...this.buckets.get(Math.floor(time / Recording.BUCKET_CYCLES)) ?? [], ...this.longLived
    ];
  }

  packetsAt(time) {
    return this.packetsNear(time).filter(({first, end}) => first <= time && time < end + 1);
  }

  // Whether a packet's head is blocked: it has been in the switch for longer than at zero load.
  isWaiting(crossing, time) {
    const due = crossing.arrival + this.hopCycles + (this.isMatrix ? SETUP_CYCLES : 0);
    return due <= time && time < crossing.leaves;
  }

  shortName(end) {
    if ('node' in end) return `node ${end.node}`;
    return this.isMatrix ? 'switch' : `${this.routers ? 'r' : 'e'}${end.element}`;
  }

  placeName(where) {
    if ('link' in where) return `link ${where.link} (${this.links[where.link].name})`;
    return 'node' in where ? `node ${where.node}` : `element ${where.element}`;
  }
}
