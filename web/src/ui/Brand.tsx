import type { SideStyle } from "../api/types";
import icon from "./icon.svg";
import "./Brand.css";

export function Brand() {
  return (
    <a class="brand" href="#/" title="Start page">
      <img src={icon} alt="" />
      <span>hexfront</span>
    </a>
  );
}

export function SideChip({ side }: { side: SideStyle }) {
  return (
    <span class="side-chip" style={{ background: side.colour, color: side.ink }}>
      {side.name}
    </span>
  );
}
