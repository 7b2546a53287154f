import { useState } from "preact/hooks";
import { recall, remember } from "../api/stored";
import "./Theme.css";

const THEMES = { "light dark": "System theme", light: "Light", dark: "Dark" };

export function applyTheme(): void {
  document.documentElement.dataset.theme = recall("theme", "light dark");
}

export function ThemeChoice() {
  const [theme, setTheme] = useState(() => recall("theme", "light dark"));
  const choose = (chosen: string) => {
    remember("theme", chosen);
    setTheme(chosen);
    applyTheme();
  };
  return (
    <label class="theme">
      Theme
      <select value={theme} onChange={(event) => choose(event.currentTarget.value)}>
        {Object.entries(THEMES).map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
