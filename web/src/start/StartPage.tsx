import { useEffect, useState } from "preact/hooks";
import { persist, problemOf, server } from "../api/client";
import type { GameInfo, Match } from "../api/types";
import { Banner } from "./Banner";
import { GameCard } from "./GameCard";
import { SavedGames, tableAddress } from "./SavedGames";

export function StartPage() {
  const [games, setGames] = useState<GameInfo[]>([]);
  const [matches, setMatches] = useState<Match[]>([]);
  const [failure, setFailure] = useState("");
  const report = (error: unknown) => setFailure(problemOf(error).message);

  const load = async () => {
    const [catalogue, list] = await Promise.all([server.catalogue(), server.matches()]);
    setGames(catalogue.games);
    setMatches(list.matches);
    setFailure("");
  };
  useEffect(() => {
    let wanted = true;
    const retry = () => {
      setFailure("The hexfront server is not answering. Trying again…");
      return wanted;
    };
    persist(load, retry).catch(report);
    return () => {
      wanted = false;
    };
  }, []);
  const sitDown = (opening: Promise<Match>) =>
    opening.then((match) => location.assign(tableAddress(match)), report);

  return (
    <div class="start">
      <header>
        <Banner />
        <div>
          <h1>hexfront</h1>
          <p>Board wargames with every rule enforced, against the computer or a friend.</p>
        </div>
      </header>
      {failure && (
        <p class="notice" role="alert">
          {failure}
        </p>
      )}
      <main>
        <div>
          {games.map((game) => (
            <GameCard key={game.id} game={game} begin={(request) => sitDown(server.begin(request))} />
          ))}
        </div>
        <SavedGames
          games={games}
          matches={matches}
          remove={(match) => server.delete(match.token).then(load).catch(report)}
          importSave={(file, players) => sitDown(server.import(file, players))}
        />
      </main>
      <footer>
        These editions are unofficial: no designer or publisher has made or endorsed them. Maps and charts
        marked “house” are our own. If you enjoy a game here, buy the printed one.
      </footer>
    </div>
  );
}
