import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { StartPage } from "./start/StartPage";
import { TablePage } from "./table/TablePage";
import "./styles/base.css";
import "./styles/start.css";
import "./styles/table.css";
import "./styles/panels.css";
import "./styles/odds.css";
import "./styles/manual.css";
import "./styles/floating.css";
import "./styles/map.css";
import "./styles/closeup.css";
import "./styles/components.css";

function App() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  const token = hash.match(/^#\/play\/([\w-]+)$/)?.[1];
  return token ? <TablePage key={token} token={token} /> : <StartPage />;
}

render(<App />, document.getElementById("app") ?? document.body);
