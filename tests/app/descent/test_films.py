from itertools import groupby

from app.model.descent.progress import LAST_DEPTH
from hellcast import read_replay
from tests.api.test_films import shots_of
from tests.app.descent.short_runs import begin, go_down, kill, reach_exit, resume


def test_a_run_of_several_sittings_is_read_and_filmed_depth_by_depth(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = begin()
    reach_exit(session)
    kill(session)
    session = resume()
    go_down(session, LAST_DEPTH - 1)
    reach_exit(session)

    games = read_replay(session.replay_path)
    depths = groupby(games, lambda game: game.descent_depth)
    assert [(depth, list(own)[-1].outcome) for depth, own in depths] == [
        (depth, "exit") for depth in range(1, LAST_DEPTH + 1)
    ]
    endings = [shot.ending for _, shot in shots_of(session.replay_path, fps=5) if shot.ending]
    assert endings == ["Reached the exit"] * (LAST_DEPTH - 1) + ["Won the Descent"]
