import pytest
from django.http import HttpResponse

from game.web.punctuation import trim_punctuation


@trim_punctuation
async def site(request):
    return HttpResponse()


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("/daily/2026-12-29/?rules=relaxed.", "/daily/2026-12-29/?rules=relaxed"),
        ("/club/CODE/)", "/club/CODE/"),
        ("/club/CODE).", "/club/CODE"),
        ("/round/CODE/%C2%A0%C2%BB,", "/round/CODE/"),
        ("/deal/906/%E3%80%82", "/deal/906/"),
        ("/deal/906/?rules=strict%22%3e", "/deal/906/?rules=strict"),
        ("/.", "/"),
        ("/%2Fgolf.example/.", "/%2Fgolf.example/"),
    ],
)
async def test_a_link_loses_its_sentences_punctuation(rf, pasted, meant):
    response = await site(rf.get(pasted))

    assert (response.status_code, response["Location"]) == (302, meant)


@pytest.mark.parametrize("address", ["/", "/game/ab_-", "/robots.txt", "/api/history/?before=1."])
async def test_other_addresses_are_left_alone(rf, address):
    assert (await site(rf.get(address))).status_code == 200
