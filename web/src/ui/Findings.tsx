import type { Finding } from "../api/types";
import "./Findings.css";

/** What is wrong with a pack. With `go`, each leads to its cell. */
export function Findings({ findings, go }: { findings: Finding[]; go?(finding: Finding): void }) {
  return (
    <ul class="findings">
      {findings.map((finding) => {
        const text = go
          ? finding.message.replace(
              /^(The house table )?(\w+)\.csv(, line)?/,
              (_, __, name, line) => `${name}${line ? ", row" : ""}`,
            )
          : finding.message;
        return (
          <li key={finding.message}>
            <span class={finding.level === "error" ? "tag warning" : "tag house"}>{finding.level}</span>{" "}
            {go && finding.table ? (
              <button type="button" class="quiet" onClick={() => go(finding)}>
                {text}
              </button>
            ) : (
              text
            )}
          </li>
        );
      })}
    </ul>
  );
}
