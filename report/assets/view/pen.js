// Draws on a canvas in CSS pixels, at the screen's own resolution.

const SMALLEST_TEXT = 5.5;
const INK = '#1f2933';
const FAINT = '#cbd2d9';
const ALARM = '#d7191c';
const PACKET_COLOURS =
    ['#0072b2', '#009e73', '#cc79a7', '#5e3c99', '#56b4e9', '#8c6d31', '#7a9a01', '#1b7887'];

const colourOf = (packet) => PACKET_COLOURS[packet.shade % PACKET_COLOURS.length];

function heatColour(part) {
  const stops = [[253, 232, 160], [238, 123, 48], [103, 0, 31]];
  const i = part < 0.5 ? 0 : 1;
  return `rgb(${stops[i].map((low, c) => low + (stops[i + 1][c] - low) * (2 * part - i))})`;
}

class Pen {
  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext('2d');
  }

  fit(width, height) {
    Object.assign(this, {width, height});
    this.canvas.width = Math.max(1, width * devicePixelRatio);
    this.canvas.height = Math.max(1, height * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, {textAlign: 'center', textBaseline: 'middle', lineJoin: 'round'});
  }

  line(points, colour, width, dashes = [], dashOffset = 0) {
    const {context} = this;
    Object.assign(context, {strokeStyle: colour, lineWidth: width, lineDashOffset: dashOffset});
    context.setLineDash(dashes);
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.stroke();
  }

  circle([x, y], radius, fill, outline, width = 1) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.finish(fill, outline, width);
  }

  box([x, y, width, height], fill, outline, lineWidth = 1) {
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    this.finish(fill, outline, lineWidth);
  }

  cross([x, y], size) {
    this.line([[x - size, y - size], [x + size, y + size]], ALARM, 2);
    this.line([[x - size, y + size], [x + size, y - size]], ALARM, 2);
  }

  // Draws nothing if the text would be too small to read.
  text(words, [x, y], size, colour = INK) {
    if (size < SMALLEST_TEXT) return;
    Object.assign(this.context, {fillStyle: colour, font: `${Math.round(size)}px sans-serif`});
    this.context.fillText(words, x, y);
  }

  // Draws text on a white box, so that it can be read over the packets.
  textOnWhite(words, [x, y], size) {
    if (size < SMALLEST_TEXT) return;
    const width = words.length * size * 0.6;
    this.box([x - width / 2, y - size / 2, width, size], '#ffffffc0');
    this.text(words, [x, y], size);
  }

  label(words, [x, y]) {
    this.context.font = '12px sans-serif';
    const width = this.context.measureText(words).width + 10;
    const centre = [clamp(x, width / 2, this.width - width / 2), Math.max(10, y)];
    this.box([centre[0] - width / 2, centre[1] - 9, width, 18], '#fff', ALARM);
    this.text(words, centre, 12, ALARM);
  }

  finish(fill, outline, width) {
    const {context} = this;
    if (fill) Object.assign(context, {fillStyle: fill}).fill();
    if (!outline) return;
    context.setLineDash([]);
    Object.assign(context, {strokeStyle: outline, lineWidth: width}).stroke();
  }
}
