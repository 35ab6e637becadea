def test_a_change_back_from_what_a_reply_showed_is_pushed(tab, open_socket):
    other = open_socket(tab.player)
    club = tab.do("club", name="Before")["club"]
    tab.do("edit_club", club=club, name="After")

    other.do("edit_club", club=club, name="Before")

    assert tab.push("clubhouse", timeout=10)["name"] == "Before"
