"""What the punchline game posts in its group."""

from core.replies import Action, Bold, Button, Member, Part, Reply
from core.rounds import BOT, Round

WRITING_SECONDS, VOTING_SECONDS = 120, 60
_ROW_BUTTONS = 5


def opening(game: Round) -> Reply:
    rules = game.say("game_rules", seconds=WRITING_SECONDS)
    write = _button(game, game.say("game_write"), "punchline")
    buttons = ((write,), _controls(game, game.say("game_vote_now")))
    return Reply((Bold(game.setup), f"\n\n{rules}"), buttons, can_wait=True)


def ballot(game: Round) -> Reply:
    numbered = [(str(number), by) for number, by in enumerate(game.ballot, 1) if by]
    lines = "".join(f"\n{number}) {game.entries[by]}" for number, by in numbered)
    keys = [_button(game, number, "pick", number) for number, _ in numbered]
    rows = [tuple(keys[at : at + _ROW_BUTTONS]) for at in range(0, len(keys), _ROW_BUTTONS)]
    rules = game.say("game_vote", seconds=VOTING_SECONDS)
    buttons = (*rows, _controls(game, game.say("game_reveal")))
    return Reply((Bold(game.setup), f"{lines}\n\n{rules}"), buttons, can_wait=True)


def result(game: Round, people: int, bot: int) -> Reply:
    parts: list[Part] = [Bold(game.setup)]
    for by, votes in game.ranking():
        author = game.say("game_bot") if by == BOT else Member(by)
        parts += [f"\n{votes} 🗳 · {game.entries[by]} · ", author]
    lead = game.bots_lead()
    verdict = "game_bot_won" if lead > 0 else "game_people_won" if lead < 0 else "game_drawn"
    parts.append(f"\n\n{game.say(verdict)} {game.say('game_score', people=people, bot=bot)}")
    return _ending(game, *parts)


def no_entries(game: Round) -> Reply:
    return _ending(game, Bold(game.setup), "\n", game.say("game_empty", own=game.entries[BOT]))


def _ending(game: Round, *parts: Part) -> Reply:
    again = Button(game.say("game_again"), Action(game.say.locale, "game"))
    return Reply(parts, ((again,),), can_wait=True)


def _controls(game: Round, move_on: str) -> tuple[Button, ...]:
    stop = _button(game, game.say("game_stop"), "stop")
    return (_button(game, move_on, "next", str(game.stage.value)), stop)


def _button(game: Round, label: str, command: str, detail: str = "") -> Button:
    return Button(label, Action(game.say.locale, command, f"{game.id} {detail}".strip()))
