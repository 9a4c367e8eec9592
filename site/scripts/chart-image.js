// A figure as a PNG in light colours, with its title, source and date, fit to be posted elsewhere.
import { dressed, palette } from "./chart-theme.js";
import { figures } from "./charts.js";
import { $, $$, element } from "./page.js";

const WIDTH = 720;
const MARGIN = 28;
const SCALE = 2;
// An image cannot load the page's fonts.
const CHART_FONT = "system-ui, sans-serif";
const STYLES = {
  subject: { size: 13, weight: 600, family: "var(--sans)", colour: "var(--accent)" },
  title: { size: 23, weight: 600, family: "var(--serif)", colour: "var(--ink)" },
  fine: { size: 12, weight: 400, family: "var(--sans)", colour: "var(--muted)" },
};
const INNER = WIDTH - 2 * MARGIN;
const textOf = (node) => node?.textContent.replace(/[ \n]+/g, " ").trim();
const shown = (selector, figure) => $$(selector, figure).filter((node) => node.checkVisibility());

export async function saveImage(figure) {
  const canvas = element("canvas");
  const pen = canvas.getContext("2d");
  const theme = palette(true);
  const [subject, title] = [$("h1"), $("figcaption", figure)].map(textOf);
  const address = $("link[rel=canonical]").href.replace(/^https?:\/\//, "");
  const source = textOf($("[data-source]", figure) ?? $("footer [data-source]"));
  const text = (words, style) => (words ? [paragraph(pen, words, STYLES[style], theme)] : []);
  const blocks = [
    ...text(title && subject, "subject"),
    ...text(title ?? subject, "title"),
    ...(await Promise.all(shown(".chart, .picture img", figure).map((box) => drawing(pen, box)))),
    ...shown("[data-note]", figure).flatMap((note) => text(textOf(note), "fine")),
    ...text(source, "fine"),
    ...text(`${textOf($(".brand"))} · ${address}`, "fine"),
  ];

  const height = blocks.reduce((sum, block) => sum + block.height, 2 * MARGIN);
  Object.assign(canvas, { width: SCALE * WIDTH, height: SCALE * height });
  pen.scale(SCALE, SCALE);
  pen.fillStyle = theme("var(--surface)");
  pen.fillRect(0, 0, WIDTH, height);
  pen.translate(MARGIN, MARGIN);
  for (const block of blocks) {
    block.paint();
    pen.translate(0, block.height);
  }

  const name = `${subject} ${title ?? ""}`
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    .slice(0, 16)
    .join("-");
  const href = URL.createObjectURL(await new Promise((done) => canvas.toBlob(done)));
  element("a", { href, download: `${name}.png` }).click();
}

function paragraph(pen, words, { size, weight, family, colour }, theme) {
  const font = `${weight} ${size}px ${theme(family)}`;
  const leading = Math.round(1.3 * size);
  const lines = [];
  pen.font = font;
  for (const word of words.split(" ")) {
    const fits = lines.length && pen.measureText(`${lines.at(-1)} ${word}`).width <= INNER;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return {
    height: lines.length * leading + 4,
    paint() {
      Object.assign(pen, { font, fillStyle: theme(colour), textBaseline: "top" });
      for (const [place, line] of lines.entries()) pen.fillText(line, 0, place * leading, INNER);
    },
  };
}

async function drawing(pen, box) {
  const image = new Image();
  if (box.matches("img")) image.src = box.src;
  else {
    const size = { width: INNER, height: Math.max(box.clientHeight, 340) };
    const figure = dressed(figures.get(box), { ...size, light: true, font: CHART_FONT });
    image.src = await Plotly.toImage(figure, { ...size, format: "svg" });
  }
  await image.decode();
  const height = Math.round((INNER * image.naturalHeight) / image.naturalWidth);
  return { height: height + 20, paint: () => pen.drawImage(image, 0, 8, INNER, height) };
}
