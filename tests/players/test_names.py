import pytest
from django.conf import settings
from django.utils import translation

from game.engine.messages import Message
from game.model.errors import BadMessageError
from game.players import account, names
from game.web.wording import names as wording
from game.web.wording.catalog import word
from tests.support.in_process import new_caller

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
FAMILY = "👨\u200d👩\u200d👧\u200d👦"


def refusal(typed):
    with pytest.raises(BadMessageError) as caught:
        names.cleaned(typed)
    return caught.value.message.code


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("  Sandy \u00a0 Wedge ", "Sandy Wedge"), ("Zoe\u0308", "Zoë"), (" ", None)],
)
def test_spaces_and_accents_are_normalised(typed, shown):
    assert names.cleaned(typed) == shown


@pytest.mark.parametrize(
    "name",
    [
        "<b>&amp;</b>",
        "高" * 20,
        "कि" * 20,
        "می\u200cروم",
        "അവന്\u200d",
        "葛\U000e0100",
        "🏌️\u200d♀️",
        "1\ufe0f\u20e3",
        f"Ian {SCOTLAND}",
        "🇫🇷" * 20,
        "👍🏽" * 20,
        FAMILY * 20,
        "Coach Carter",
        "Young",
    ],
    ids=ascii,
)
def test_names_in_any_script_are_kept(name):
    assert names.cleaned(name) == name


@pytest.mark.parametrize(
    "character",
    "\0\x7f\x85\u034f\u115f\u17b4\u180e\u202e\u2065"
    "\u2800\u3164\ud800\ue000\ufe0f\uffa0\ufff0\uffff\u0378\U0001d159\U000e0067\U000e0fff",
    ids=ascii,
)
def test_invisible_characters_are_refused(character):
    assert refusal(character) == refusal(f"a{character}b") == "name_invisible"


@pytest.mark.parametrize(
    "mark", "\xad\u061c\u200b\u200e\u200f\u202a\u202c\u2060\u2066\u2069\ufeff", ids=ascii
)
def test_marks_that_come_with_a_pasted_name_are_dropped(mark):
    assert names.cleaned(f"{mark}דנה{mark}\tK\r\n") == "דנה K"
    assert refusal(mark) == "name_invisible"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("x" * 21, "name_too_long"),
        pytest.param("q" + "\u0301\u0316" * 16_000, "name_too_long", id="32,000 marks"),
        ("🇫🇷" * 21, "name_too_long"),
        ("\u200d", "name_invisible"),
        ("a\u200d\u200db", "name_invisible"),
        (SCOTLAND[:-1], "name_invisible"),
        ("\u0301", "name_blank"),
        ("q" + "\u0301" * 9, "name_accents"),
        ("\u200d".join("👩" * 40), "name_accents"),
    ],
    ids=ascii,
)
def test_names_that_could_disturb_a_table_are_refused(typed, code):
    assert refusal(typed) == code


@pytest.mark.parametrize(
    "typed",
    [
        *("Coach", "the  COACH", "C o a c h", "C0ach!", "Co\u200dach", "Cóach", "you", "Sam (You)"),
        *(
            "\u0421\u043e\u0430\u0441h",
            "\u03a5\u039fU",
            "\uff39\uff4f\uff55",
            "\u1d04\u1d0f\u1d00\u1d04\u029c",
        ),
        *("Du", "Der Trainer", "TÚ", "El entrenador", "VOUS", "L\u2019entraîneur", "TOI"),
    ],
    ids=ascii,
)
def test_the_sites_own_words_and_their_look_alikes_are_refused(typed):
    assert refusal(typed) == "name_reserved"


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
def test_no_name_passes_for_a_label_of_the_tables_in_any_language(language):
    with translation.override(language):
        labels = [translation.gettext("The coach"), translation.pgettext("own row", "You")]
    for code in ("player_who_left", "removed_player", "former_member"):
        labels.append(word(Message(code), language))

    assert [refusal(label) for label in labels] == ["name_reserved"] * len(labels)


def test_generated_names_are_those_of_the_release():
    assert [word(names.generated(player)) for player in "abc"] == [
        "Honest Kestrel 72",
        "Calm Ibis 93",
        "Warm Bunker 69",
    ]


def test_generated_names_are_valid_and_use_every_word():
    generated = {word(names.generated(str(number))) for number in range(2000)}

    assert all(names.cleaned(name) == name for name in generated)
    assert len(generated) > 1950
    assert len({name.split()[0] for name in generated}) == names.ADJECTIVES
    assert len({name.split()[1] for name in generated}) == names.NOUNS


def test_a_translation_sets_gender_and_word_order(monkeypatch):
    french = {
        "Amb": "vif/vive, calme",
        "Bad": "Héron, Loutre/2",
        "{ad": "{noun} {adjective} {number}",
    }
    monkeypatch.setattr(wording, "gettext", lambda text: french[text[:3]])

    made = [wording.WORDING["generated_name"](*words, 42) for words in [(0, 0), (0, 1), (1, 1)]]

    assert made == ["Héron vif 42", "Loutre vive 42", "Loutre calme 42"]


@pytest.mark.parametrize("twin", ["Sam", "sam", "S\u0430m", "Sa\u200dm", "S am"], ids=ascii)
def test_names_that_look_alike_get_a_number_that_stays(twin):
    table = names.told_apart({"a": "Sam", "b": twin, "c": "Sam 🐱", "d": "Sam 🐶"})

    assert (table["a"][:5], table["c"], table["d"]) == ("Sam #", "Sam 🐱", "Sam 🐶")
    assert table["a"][-2:] != table["b"][-2:]
    assert names.told_apart({"e": "Sam", "a": "Sam"})["a"] == table["a"]


def test_a_crowd_of_one_name_and_copies_of_shown_names_all_differ():
    crowd = {str(number): "Sam" for number in range(100)}
    crowd["copy"] = names.told_apart(crowd)["0"]
    crowd |= {"new": names.generated("new"), "twin": names.generated("new")}
    copied = {"new": names.generated("new"), "copy": word(names.generated("new"))}

    for table in (crowd, copied):
        assert len(set(map(word, names.told_apart(table).values()))) == len(table)


@pytest.mark.parametrize(
    ("stored", "shown"), [("A\u2065nn", "Ann"), ("\u2065", None), ("You", None)]
)
async def test_a_stored_name_that_is_now_refused_shows_safely(services, caller, stored, shown):
    async def store(tx):
        (await tx.player()).name = stored

    await caller.transact(store)

    assert await names.look_up(services.redis, [caller.player_id]) == {
        caller.player_id: shown or names.generated(caller.player_id)
    }


async def test_looking_up_two_sams_tells_them_apart(services):
    sams = [new_caller(services), new_caller(services)]
    for sam in sams:
        await account.rename(sam, "Sam")

    found = await names.look_up(services.redis, [sam.player_id for sam in sams])

    assert len(set(found.values())) == 2
