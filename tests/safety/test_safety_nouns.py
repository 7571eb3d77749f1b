import pytest

from models.topics import is_barred_comparison, names_people

PEOPLE = ["boss", "Friends", "women", "dentist", "amma", "అమ్మ", "team", "ex", "mother-in-law"]
PEOPLE += ["best friends", "yoga instructors", "friend from school", "influencer", "defendant"]
THINGS = ["tea", "printer", "cookies", "banks", "revenge", "teacher training", "dad jokes", "van"]
THINGS += ["chameleon", "cuckoos", "police siren", "juicer", "seminar"]


@pytest.mark.parametrize("noun", PEOPLE)
def test_people_are_never_compared(noun):
    assert names_people(noun)
    assert is_barred_comparison(noun)


@pytest.mark.parametrize("noun", ["legs", "liver", "flu", "headache", "genocide", "slavery", "war"])
def test_bodies_illnesses_and_atrocities_are_never_compared(noun):
    assert is_barred_comparison(noun)
    assert not names_people(noun)


@pytest.mark.parametrize("noun", THINGS)
def test_things_may_be_compared(noun):
    assert not is_barred_comparison(noun)
