import pytest

from game.engine.deals import parse_deal_number
from game.engine.errors import MalformedError


@pytest.mark.parametrize("mark", ",. '\u2019\u00a0\u2009\u202f", ids=ascii)
def test_digits_may_be_grouped_in_thousands(mark):
    assert parse_deal_number(f"189{mark}016{mark}095") == 189_016_095
    assert parse_deal_number(f"#ms1{mark}500") == 1500


def test_digits_may_be_grouped_as_in_india():
    assert parse_deal_number("18,90,16,095") == 189_016_095


@pytest.mark.parametrize(
    "text", ["1,5", "12,34", "1,234.567", "0,500", "1 5", "1234,567", "1,000,", "0" * 101 + "1"]
)
def test_any_other_grouping_is_refused(text):
    with pytest.raises(MalformedError, match="bad_deal_number"):
        parse_deal_number(text)
