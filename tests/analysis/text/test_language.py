import pandas as pd
import py3langid
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flockline.analysis.text.language import languages_of
from flockline.analysis.text.language_codes import language_code

SENTENCES = {
    "en": "The train is late again this morning",
    "de": "Der Zug hat heute schon wieder Verspätung",
    "es": "El tren llega tarde otra vez esta mañana",
    "pt": "O comboio está atrasado outra vez, não aguento",
    "ru": "Поезд сегодня опять опаздывает",
    "uk": "Потяг сьогодні знову запізнюється",
    "ar": "القطار متأخر مرة أخرى هذا الصباح",
    "hi": "आज सुबह ट्रेन फिर से देर से आई है",
    "zh": "今天早上火车又晚点了",
    "ja": "今朝も電車が遅れています",
}


@pytest.mark.parametrize("dress", ["{}", "RT @the_times: {} #BreakingNews https://t.co/this-is-it 😡"])
def test_a_sentence_is_told_by_its_words_alone(dress):
    texts = [dress.format(text) for text in SENTENCES.values()]
    assert languages_of(texts).tolist() == list(SENTENCES)
    assert languages_of([text.upper() for text in SENTENCES.values()]).tolist() == list(SENTENCES)


def test_arabic_in_latin_letters_is_not_taken_for_another_language():
    texts = ["wach nta m3ana wla m3ahom", "See you on the 3rd at 9am, bring 7up and mp3s"]
    assert languages_of(texts).tolist() == ["ar", "en"]


def test_a_text_without_words_has_no_language():
    assert languages_of(["", "@ann https://t.co/x", "😢 #sad", "12:30"]).tolist() == [""] * 4
    assert languages_of([]).tolist() == []


def test_the_exports_code_stands_and_any_other_label_is_passed_over():
    labels = ["fr", "pt_BR", "in", "und", "qme", "German", ""]
    assert languages_of([SENTENCES["de"]] * 7, labels).tolist() == ["fr", "pt", "id", *["de"] * 4]
    assert language_code(" EN-gb") == "en"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=12) | st.sampled_from(list(SENTENCES.values()))))
def test_a_texts_language_does_not_depend_on_its_neighbours(texts):
    assert languages_of(texts).tolist() == [languages_of([text])[0] for text in texts]


@pytest.mark.parametrize(("file", "code"), [("deu", "de"), ("esp", "es"), ("rus", "ru"), ("ukr", "uk")])
def test_real_texts_are_told_as_well_as_by_py3langid_itself(real_data, file, code):
    texts = pd.read_csv(real_data / f"emotion/brighter/{file}-dev.csv.gz")["text"].tolist()
    theirs = sum(py3langid.classify(text)[0] == code for text in texts)
    assert (languages_of(texts) == code).sum() >= max(theirs - 2, 0.95 * len(texts))


def test_stretched_letters_and_arabic_in_latin_letters():
    texts = ["só falta as roupas kkkkkkkkkkk", "Завтра в школуууу!!!", "hna bikhir ahbiba bzaf"]
    assert languages_of(texts).tolist() == ["pt", "ru", "ar"]
