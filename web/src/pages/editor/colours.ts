const COLOURS: Record<string, string> = {
  clear: "#f4f1e2",
  open: "#dfe3b0",
  forest: "#6f9f78",
  woods: "#4f7a45",
  hills: "#d3b678",
  rough: "#b8a46f",
  mountains: "#9b93ad",
  mountain: "#9b93ad",
  marsh: "#9cc4b8",
  swamp: "#9cc4b8",
  lake: "#8fbfe0",
  ladoga: "#74a9d6",
  sea: "#5b93c4",
  "frozen sea": "#d5e9f2",
  ice: "#d5e9f2",
  city: "#d98f6b",
  building: "#c9805f",
  field: "#e8cd72",
  fortification: "#8d8474",
  trench: "#8d7450",
  crater: "#a39a8a",
  airfield: "#aeb6bf",
  river: "#2c7fc0",
  svir: "#174f86",
  stream: "#2c7fc0",
  bocage: "#2f6a2c",
  road: "#8a5a24",
  rail: "#26292d",
  neutral: "#cfcdc4",
  yes: "#7fb6d8",
  no: "#f4f1e2",
  "": "#ffffff",
};

/** A flat colour for a value of a map's table. Levels get browner as they rise. */
export function colourOf(value: string): string {
  if (/^-?\d+$/.test(value)) return `hsl(38 45% ${84 - 11 * Number(value)}%)`;
  return (
    COLOURS[value] ??
    `hsl(${[...value].reduce((hue, letter) => (hue * 47 + letter.charCodeAt(0)) % 360, 7)} 45% 70%)`
  );
}
