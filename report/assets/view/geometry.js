// Lines through points, which are [x, y].

const between = ([ax, ay], [bx, by], part) => [ax + (bx - ax) * part, ay + (by - ay) * part];
const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);

// Points along cubic Bezier segments that share their ends.
function flattened(controls) {
  const points = [controls[0]];
  for (let i = 0; i + 3 < controls.length; i += 3) {
    const [a, b, c, d] = controls.slice(i, i + 4);
    const steps = distance(a, b) + distance(c, d) < 1 ? 1 : 20;
    for (let step = 1; step <= steps; ++step) {
      let level = [a, b, c, d];
      while (level.length > 1) {
        level = level.slice(1).map((point, j) => between(level[j], point, step / steps));
      }
      points.push(level[0]);
    }
  }
  return points;
}

// A box is its top left corner and its bottom right one.
const isInside = ([x, y], [[left, top], [right, bottom]]) =>
    left <= x && x <= right && top <= y && y <= bottom;

// What is left of a line that starts in a box, from where it comes out.
function afterLeaving(points, box) {
  const first = points.findIndex((point) => !isInside(point, box));
  if (first < 1) return points;
  let [inside, outside] = [points[first - 1], points[first]];
  while (distance(inside, outside) > 0.1) {
    const middle = between(inside, outside, 0.5);
    [inside, outside] = isInside(middle, box) ? [middle, outside] : [inside, middle];
  }
  return [inside, ...points.slice(first)];
}

class Line {
  // Keeps `offset` to the right of the points, so that a cable's two links lie side by side.
  constructor(points, offset = 0) {
    this.points = points.map(([x, y], i) => {
      const [before, after] = [points[i - 1] ?? points[i], points[i + 1] ?? points[i]];
      const scale = offset / (distance(before, after) || 1);
      return [x - (after[1] - before[1]) * scale, y + (after[0] - before[0]) * scale];
    });
    this.length = 0;
    this.along = this.points.map(
        (point, i) => this.length += i === 0 ? 0 : distance(this.points[i - 1], point));
  }

  at(part) {
    const wanted = clamp(part, 0, 1) * this.length;
    const i = Math.max(1, this.along.findIndex((length) => length >= wanted));
    const span = this.along[i] - this.along[i - 1] || 1;
    return between(this.points[i - 1], this.points[i], (wanted - this.along[i - 1]) / span);
  }

  slice(from, to) {
    const inside = (point, i) =>
        this.along[i] > from * this.length && this.along[i] < to * this.length;
    return [this.at(from), ...this.points.filter(inside), this.at(to)];
  }
}

function distanceToLine(points, [x, y]) {
  let least = distance(points[0], [x, y]);
  points.slice(1).forEach((b, i) => {
    const a = points[i];
    const part = ((x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1])) / distance(a, b) ** 2;
    least = Math.min(least, distance(between(a, b, clamp(part || 0, 0, 1)), [x, y]));
  });
  return least;
}
