from hexfront.core.words import listed, sentence


def test_a_sentence_keeps_its_other_capitals():
    assert (sentence("the USSR"), sentence("")) == ("The USSR", "")


def test_lists_of_every_length():
    assert [listed(range(count)) for count in range(4)] == ["nothing", "0", "0 and 1", "0, 1 and 2"]
