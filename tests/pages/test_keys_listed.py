import re


def test_the_guide_lists_the_same_keys_as_the_board(client):
    board = re.search(r'id="help-dialog".*?</dialog>', client.get("/").text, re.DOTALL)[0]
    guide = re.search(r"<main.*</main>", client.get("/how-to-play/").text, re.DOTALL)[0]
    keys = [set(re.findall(r"<kbd>(.*?)</kbd>", text)) for text in (board, guide)]
    assert keys[0] == keys[1]
    assert "Space" in keys[0]
