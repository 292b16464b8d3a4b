import { duration } from "./format.js";
import { samplesOf } from "./history.js";

const SPANS = [30, 60, 120, 300, 600, 1800, 3600];
// Samples further apart than this many seconds are not joined, so a time without answers shows as a gap.
const GAP = 6;

/** A line over the last hour, in an SVG of 1000 by 100. */
export class Chart {
  #samples;
  #element;
  #format;
  #units;

  /** Its samples are kept under the name. The scale ends at a round number of the largest unit that they reach. */
  constructor(parent, name, format, units = []) {
    this.#samples = samplesOf(name);
    this.#element = document.getElementById("chart").content.firstElementChild.cloneNode(true);
    this.#format = format;
    this.#units = units;
    parent.append(this.#element);
  }

  /** The time is in seconds since 1970, and the value undefined if unknown. */
  add(time, value) {
    // A new process may have a clock that is behind the old one's.
    const kept = this.#samples.filter((sample) => sample.time < time && time - sample.time <= SPANS.at(-1));
    this.#samples.splice(0, Infinity, ...kept);
    if (value !== undefined) this.#samples.push({ time, value });
    this.#draw(time);
  }

  #draw(now) {
    const span = SPANS.find((seconds) => this.#samples.every(({ time }) => now - time <= seconds));
    const highest = Math.max(1, ...this.#samples.map(({ value }) => value));
    const unit = this.#units.findLast((size) => size <= highest) ?? 1;
    const top = roundUp(highest / unit) * unit;
    const runs = [];
    this.#samples.forEach(({ time, value }, i) => {
      if (i === 0 || time - this.#samples[i - 1].time > GAP) runs.push([]);
      runs.at(-1).push([1000 - (1000 * (now - time)) / span, 100 - (100 * value) / top]);
    });
    const line = (run) => `M${run[0]}L${run.join(" ")}`;
    const area = (run) => `${line(run)}V100H${run[0][0]}Z`;
    this.#element.querySelector(".line").setAttribute("d", runs.map(line).join(""));
    this.#element.querySelector(".area").setAttribute("d", runs.map(area).join(""));
    this.#element.querySelector(".top").textContent = this.#format(top);
    this.#element.querySelector(".from").textContent = `${duration(span)} ago`;
  }
}

/** To 1, 2 or 5 times a power of ten. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 5, 10].find((step) => step * power >= value);
}
