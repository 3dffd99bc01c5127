// Starts the page, and joins its buttons, keys, pointer and address to the player.

function bindCommands(player) {
  const {recording, stage} = player;
  const moved = (change) => () => {
    change();
    player.draw();
  };
  const speed = (change) => () => $('#speed').selectedIndex =
      clamp($('#speed').selectedIndex + change, 0, SPEEDS.length - 1);
  const pan = (x, y) => moved(() => stage.panBy([80 * x, 80 * y]));

  // Keys, the button that does the same, and what they do.
  const commands = [
    [[' '], '#play', () => player.play(!player.playing)],
    [['arrowleft'], '#back', (event) => player.step(event.shiftKey ? -10 : -1)],
    [['arrowright'], '#forward', (event) => player.step(event.shiftKey ? 10 : 1)],
    [['home'], '#start', () => player.seek(recording.first)],
    [['end'], null, () => player.seek(recording.last)],
    [['['], null, speed(-1)],
    [[']'], null, speed(1)],
    [['n'], '#next', () => player.visitNeighbour(1)],
    [['p'], '#previous', () => player.visitNeighbour(-1)],
    [['escape'], null, () => player.selectNothing()],
    [['e'], null, () => player.visitEvent(recording.events.find(({time}) => time > player.time))],
    [['h'], null, () => $('#heat').click()],
    [['+', '='], '#zoom-in', moved(() => stage.zoomBy(1.5))],
    [['-'], '#zoom-out', moved(() => stage.zoomBy(1 / 1.5))],
    [['w'], null, pan(0, 1)],
    [['a'], null, pan(1, 0)],
    [['s'], null, pan(0, -1)],
    [['d'], null, pan(-1, 0)],
  ];
  for (const [, button, action] of commands) {
    if (button) $(button).onclick = action;
  }
  document.addEventListener('keydown', (event) => {
    const {target, key} = event;
    const isTyping = target.matches('select, [type=number]');
    const isPressing = key === ' ' && target.matches('button, [type=checkbox]');
    if (isTyping || isPressing || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = commands.find(([keys]) => keys.includes(key.toLowerCase()));
    if (!command) return;
    event.preventDefault();
    command[2](event);
  });
}

function bindFields(player) {
  const {first, last} = player.recording;
  for (const field of [$('#cycle'), $('#scrub')]) Object.assign(field, {min: first, max: last});
  for (const speed of SPEEDS) $('#speed').add(new Option(speed, speed, false, speed === 20));
  $('#scrub').oninput = $('#cycle').onchange = ({target}) =>
      player.seek(Math.floor(Number(target.value)));
  $('#packet').onchange = ({target}) =>
      target.value === '' ? player.select(undefined) : player.visitNumber(Number(target.value));
  $('#router').onchange = ({target}) => player.selectRouter(target.valueAsNumber);
  $('#heat').onchange = () => player.draw();
  $('footer').onclick = ({target, offsetX}) => {
    if (!target.matches('canvas')) return;
    const part = (offsetX - AXIS_PIXELS) / (target.clientWidth - 2 * AXIS_PIXELS);
    player.seek(Math.round(first + part * (last - first)));
  };
}

function bindPointer(player) {
  const {recording, stage} = player;
  const canvas = $('#stage');
  let dragged = 0;
  canvas.onpointerdown = () => dragged = 0;
  canvas.onpointermove = ({buttons, movementX, movementY, offsetX, offsetY}) => {
    if (buttons === 1) {
      dragged += Math.hypot(movementX, movementY);
      stage.panBy([movementX, movementY]);
      return player.draw();
    }
    const link = recording.links[stage.linkAt([offsetX, offsetY])];
    canvas.title = link ? `${recording.placeName({link: link.id})}: ${link.load.toFixed(2)} ${
                              recording.symbol}s a cycle` :
                          '';
  };
  canvas.onclick = ({offsetX, offsetY}) => {
    if (dragged >= 5) return;
    const router = stage.scene.routerAt?.(stage, [offsetX, offsetY]);
    if (router !== undefined) return player.selectRouter(router);
    player.select(stage.packetAt([offsetX, offsetY]));
  };
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const from = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
    stage.zoomBy(Math.exp(-event.deltaY / 500), from);
    player.draw();
  }, {passive: false});
}

// As in view.html#cycle=40&packet=2&router=5&heat
function followAddress(player) {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const number = (key) => Number.parseInt(wanted.get(key), 10);
  $('#heat').checked = wanted.has('heat');
  if (number('packet') >= 0) player.visitNumber(number('packet'));
  player.selectRouter(number('router'));
  player.seek(number('cycle') >= 0 ? number('cycle') : player.time);
}

function start() {
  const recording = new Recording(JSON.parse($('#recording').textContent));
  const player = new Player(recording, new Stage($('#stage'), recording));
  const kind = recording.isMatrix ? 'matrix' : recording.routers ? 'routers' : 'wormhole';
  for (const part of document.querySelectorAll('[data-for]')) {
    part.hidden = !part.dataset.for.includes(kind);
  }
  for (const word of document.querySelectorAll('.symbols'))
    word.textContent = `${recording.symbol}s`;
  $('#timeline').hidden = !recording.isProgram;
  if (recording.filled) $('header p').append(`The view is full at cycle ${recording.last}.`);
  drawOverview($('#overview canvas'), recording);
  listLinks(recording);
  listEvents(recording, (event) => player.visitEvent(event));
  for (const bind of [bindCommands, bindFields, bindPointer]) bind(player);

  const fit = () => {
    if (recording.isProgram) drawTimeline($('#timeline canvas'), recording);
    player.stage.arrange();
    player.draw();
  };
  fit();
  new ResizeObserver(fit).observe($('#stage'));
  player.select(undefined);
  if (recording.followed !== null) player.visitNumber(recording.followed);
  followAddress(player);
  window.onhashchange = () => followAddress(player);
  return player;
}

const player = start();
