import unicodedata

import pytest

from flockline.analysis.text.tokens import count_terms


def terms(text, lang="en"):
    return set(count_terms([text], [lang]))


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("The state bill and the president", "en", "state bill president"),
        ("RT @ann_b: ferry @bob's https://t.co/x1 example.com/a www.x.co me@x.org", "en", "ferry"),
        ("@ann.bsky.social @bob@social.example ferry", "en", "ferry"),
        ("We’re sure Ireland’s O’Neill won’t", "en", "sure Ireland O'Neill"),
        ("COVID-19 hit 5G and the U.S. on the 3rd, at 10:30am: 1,200 $5M", "en", "COVID-19 hit 5G U.S."),
        ("Tell us what the WHO told the US", "en", "Tell WHO told US"),
        ("boats&amp;trains w/ Q&A—tonight🎉party", "en", "boats trains Q&A tonight party"),
        ("#Ferry#Quay $ACME #1", "en", "#Ferry #Quay $ACME"),
        ("𝐁𝐨𝐥𝐝 Acme™ ＦＵＬＬ", "en", "Bold Acme FULL"),
        ("RT @ann: ferry timetable cancel…", "en", "ferry timetable"),
        ("L’école d'été qu'elle aime aujourd’hui", "fr", "école aime"),
        ("El trabajo y la educación del año", "es-MX", "trabajo educación año"),
        ("Die Straße war gesperrt", "de", "Straße gesperrt"),
        ("They die in the war", "en", "die war"),
        ("किसानों का आंदोलन #दिल्ली", "hi", "किसानों आंदोलन #दिल्ली"),
        ("தமிழ்நாடு தேர்தல்", "ta", "தமிழ்நாடு தேர்தல்"),
        ("مَدْرَسَة في بيروت", "ar", "مَدْرَسَة بيروت"),
        ("Выборы и протесты", "ru", "Выборы протесты"),
        ("東京でワクチンの接種 #東京五輪", "ja", "東京 ワクチン 接種 #東京五輪"),
        ("台北市长，iPhone手机", "zh", "台北 北市 市长 iPhone 手机"),
        ("saya dan banjir", "in", "banjir"),
    ],
)
def test_words(text, lang, expected):
    assert terms(text, lang) == set(expected.split())


@pytest.mark.parametrize(
    "spellings",
    [
        ["café", unicodedata.normalize("NFD", "café"), "CAFÉ"],
        ["εκλογές", "ΕΚΛΟΓΕΣ"],
        ["İstanbul", "istanbul"],
        ["Straße", "STRASSE"],
    ],
)
def test_spellings_of_a_word_count_as_one(spellings):
    assert list(count_terms([" ".join(spellings)], [""]).values()) == [len(spellings)]


@pytest.mark.parametrize("unknown", ["", "und"])
def test_an_unknown_language_is_told_by_its_stop_words(unknown):
    texts = ["Los vecinos piden que el puerto sea para todos", "They will die in the war for a son"]
    assert set(count_terms(texts, [unknown] * 2)) == {"vecinos", "piden", "puerto", "die", "war", "son"}


def test_a_short_text_takes_the_language_of_the_others():
    assert set(count_terms(["el puerto", "los vecinos"], ["", "es"])) == {"puerto", "vecinos"}


def test_a_capital_that_opens_a_sentence_does_not_decide_the_spelling():
    counts = count_terms(["Boats sank", "Boats float", "two boats for Oslo"], ["en"] * 3)
    assert (counts["boats"], counts["Oslo"]) == (3, 1)


def test_copies_count_once():
    texts = ["Save the ferry", "RT @a: Save the ferry", "@b save the ferry! https://t.co/1"]
    assert sorted(count_terms(texts, ["en"] * 3).values()) == [1, 1]
