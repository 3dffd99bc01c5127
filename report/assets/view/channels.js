// The state of routers' virtual channels, worked out from when flits and credits were on the links.

// One virtual channel of one link, in one cycle.
class Channel {
  constructor(link, vc, depth) {
    Object.assign(this, {link, vc, credits: depth});  // the credits that its sender has
    this.held = [];  // {crossing, flits} in the buffer at its far end, from the front
  }

  add(crossing, cycle) {
    const {delay} = this.link;
    const sentBefore = (end) => crossing.symbolsBetween(-Infinity, end);
    const freedBefore = (end) => countBetween(crossing.credits, -Infinity, end);
    this.credits -= sentBefore(cycle + 1) - freedBefore(cycle - delay);
    const flits = sentBefore(cycle - delay) - freedBefore(cycle + 1);
    if (flits > 0) this.held.push({crossing, flits});
  }
}

// The channels that packets are using in a cycle. All others are empty, and have every credit.
class Channels {
  constructor(recording, cycle) {
    this.routers = recording.routers;
    this.used = new Map();
    const isLive = ({first, settled}) => first <= cycle && cycle <= settled;
    const crossings = recording.packetsNear(cycle).filter(isLive).flatMap((p) => p.crossings);
    for (const crossing of crossings.filter(isLive).sort((a, b) => a.first - b.first)) {
      const channel = this.of(crossing.link, crossing.vc);
      channel.add(crossing, cycle);
      this.used.set(this.key(crossing.link, crossing.vc), channel);
    }
  }

  key(link, vc) {
    return link.id * this.routers.vcs + vc;
  }

  of(link, vc) {
    return this.used.get(this.key(link, vc)) ?? new Channel(link, vc, this.routers.depth);
  }
}
