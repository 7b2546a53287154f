from hexfront.view.words import fraction, listed, sentence


def test_a_sentence_keeps_its_other_capitals():
    assert (sentence("the USSR"), sentence("")) == ("The USSR", "")


def test_lists_of_every_length():
    assert [listed(range(count)) for count in range(4)] == ["nothing", "0", "0 and 1", "0, 1 and 2"]


def test_halves_and_quarters():
    assert [fraction(parts, 2) for parts in (0, 1, 2, 5, 20)] == ["0", "½", "1", "2½", "10"]
    assert [fraction(parts, 4) for parts in (1, 3, 6)] == ["¼", "¾", "1½"]
