import stat

import numpy as np
import pandas as pd
import pytest

from flockline.common.errors import InputError
from flockline.report.privacy.concordance import Concordance
from flockline.report.privacy.names import Account, Names
from flockline.report.privacy.pseudonyms import (
    KEY_FILE,
    find_public_figures,
    pseudonym,
    read_public_figures,
    workspace_key,
)
from flockline.report.privacy.usage import Posts
from flockline.report.privacy.vocabulary import Vocabulary

ENDINGS = ("today", "again", "tonight", "indeed", "perhaps")


def said_by_five(*phrases):
    return [(f"u{at}", f"so {phrase} {ending}") for phrase in phrases for at, ending in enumerate(ENDINGS)]


def vocabulary_of(posts, terms, accounts=(), domains=(), urls=None):
    """`accounts` holds Accounts or lists of names. A post addresses the accounts whose id follows an @."""
    accounts = [one if isinstance(one, Account) else Account(one[0], one) for one in accounts]
    authors, texts = zip(*posts, strict=True)
    accounts += [Account(id, []) for id in sorted(set(authors) - {account.id for account in accounts})]
    number = {account.id: at for at, account in enumerate(accounts)}
    pairs = [(at, number[id]) for at, text in enumerate(texts) for id in number if f"@{id} " in text]
    addressed = tuple(np.array(pairs, np.int64).reshape(-1, 2).T)
    numbers = np.array([number[id] for id in authors])
    linkers = np.repeat(numbers, [len(own) for own in urls or [[]] * len(texts)])
    links = linkers, [url for own in urls or [] for url in own]
    written = Posts(numbers, Concordance(texts), links, addressed)
    return Vocabulary(Names(accounts), written, terms, domains)


def allowed(posts, terms, accounts=(), members=()):
    group = vocabulary_of(posts, terms, accounts).about(members)
    return {term for term in terms if term in group}


def said_by_many(*phrases, authors=60):
    return [(f"u{at}", f"so {phrase} number{at}") for phrase in phrases for at in range(authors)]


def test_a_term_needs_five_authors_and_five_texts():
    one_author = [("u0", f"zeppelin {ending}") for ending in ENDINGS]
    pasted = [(f"u{at}", f"@friend{at} walrus now") for at in range(9)]
    posts = [*said_by_five("Sea Wall", "#Flood"), *said_by_five("ferry")[:4], *one_author, *pasted]
    terms = ["sea wall", "wall sea", "wall", "#flood", "ferry", "zeppelin", "walrus", "unseen", ""]
    assert allowed(posts, terms) == {"sea wall", "wall", "#flood"}


def test_a_phrase_that_is_somebodys_whole_tweet_goes():
    posts = [*said_by_five("open locks early", "mend nets first"), ("u9", "@ann Open locks early!")]
    assert allowed(posts, ["open locks early", "mend nets first"]) == {"mend nets first"}


def test_no_term_holds_a_handle_a_name_or_a_rare_surname():
    names = [
        "tidewatch",
        "Tide Watch",
        "#TeamTidewatch",
        "#ilovetidewatch",
        "Jose Nunez",
        "Nunez",
        "田中太郎",
    ]
    terms = [*names, "harbour", "Okafor"]
    accounts = [
        ["tidewatch"],
        ["jn_1", "José Núñez"],
        ["hm", "Harbour Master"],
        ["t", "田中太郎"],
        ["OkaforFan"],
    ]
    assert allowed(said_by_five(*terms), terms, accounts) == {"harbour"}
    accounts.append(Account("mayor", ["Adaeze Okafor"], public=True))
    assert allowed(said_by_five(*terms), terms, accounts) == {"harbour", "Okafor"}


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("د. أحمد الشريف", ["أحمد الشريف", "الشريف", "والشريف"]),
        ("डॉ राकेश टिकरिया", ["राकेश टिकरिया", "टिकरिया"]),
        ("김민서 기자", ["김민서", "김민서가"]),
        ("記者 田中太郎", ["田中", "田中太郎"]),
        ("ד״ר נועה ברקוביץ", ["ברקוביץ"]),
    ],
)
def test_names_in_scripts_without_capitals_go(name, terms):
    others = ["مجلس", "बैठक", "회의", "会議"]
    assert allowed(said_by_five(*terms, *others), [*terms, *others], [["acct", name]]) == set(others)


def test_a_surname_goes_from_texts_that_were_put_into_lower_case():
    terms = ["brandvold", "harbour"]
    assert allowed(said_by_five(*terms), terms, [["ib", "Ilse Brandvold"]]) == {"harbour"}


def test_a_slogan_that_many_pasted_stays():
    posts = [(f"u{at % 8}", "My mornings start with #KelpGlow") for at in range(50)]
    assert allowed(posts, ["#KelpGlow"]) == {"#KelpGlow"}
    assert allowed(posts[:49], ["#KelpGlow"]) == set()


def test_a_subject_stays_though_a_minor_account_is_named_after_it():
    posts, terms = said_by_many("Supreme Court"), ["Supreme Court"]
    assert allowed(posts, terms, [Account("court", ["MISupremeCourt"], mentions=2)], ["court"]) == set(terms)
    assert allowed(posts, terms, [Account("court", ["MISupremeCourt"], mentions=40)]) == set()


@pytest.mark.parametrize("handle", ["SenTedCruz", "tedcruz"])
def test_a_common_surname_goes_only_where_a_member_has_it(handle):
    terms = ["Cruz", "Senator Cruz", "#CruzMustGo", "#cruzmustgo"]
    accounts = [
        Account("ted", [handle], mentions=90),
        *([f"{first}Cruz"] for first in ("Al", "Bo", "Cy", "Di", "Ed")),
    ]
    posts = said_by_many(*terms, "Senate")
    assert allowed(posts, [*terms, "Senate"], accounts, ["ted", "u1"]) == {"Senate"}
    assert allowed(posts, terms, accounts, ["u1"]) == set(terms)
    # Namesakes do not hide the one whom everybody addresses.
    assert allowed(posts, terms, accounts, ["ted", "AlCruz", "BoCruz", "CyCruz", "DiCruz", "EdCruz"]) == set()


def test_a_surname_that_is_also_a_word_goes_where_it_is_a_name():
    posts, terms = said_by_many("young", "young voters", "Senator Young"), ["young voters", "Senator Young"]
    assert allowed(posts, terms, [Account("todd", ["SenToddYoung"], mentions=90)], ["todd"]) == {
        "young voters"
    }


def test_a_name_that_goes_with_a_members_handle_goes():
    posts, accounts = said_by_many("Ilhan Omar", "Omar"), [Account("ilhan", ["IlhanMN"], mentions=90)]
    assert allowed(posts, ["Omar"], accounts, ["ilhan"]) == set()
    assert allowed(posts, ["Omar"], accounts, ["u1"]) == {"Omar"}


def test_a_members_own_tag_goes():
    posts = [*said_by_many("#VA05", "#Vote"), *(("rep", f"#VA05 visit{at}") for at in range(40))]
    assert allowed(posts, ["#VA05", "#Vote"], members=["rep", "u1", "u2"]) == {"#Vote"}


def test_a_nickname_for_a_member_goes():
    posts = [*said_by_many("@mayor Soggy", "@mayor Budget", "Budget"), ("mayor", "hello")]
    posts += [(f"u{at}", f"the Budget page{at}") for at in range(60)]
    assert allowed(posts, ["Soggy", "Budget"], members=["mayor", "u1"]) == {"Budget"}


def test_a_rare_name_needs_five_members_behind_it():
    posts, terms = said_by_five("Omaha", "harvest"), ["Omaha", "harvest"]
    assert allowed(posts, terms, members=["u0", "u1", "u2"]) == {"harvest"}
    assert allowed(posts, terms, members=["u0", "u1", "u2", "u3", "u4"]) == set(terms)


def test_a_public_figure_is_named_despite_namesakes_and_names_none_of_them():
    terms = ["Biden", "Joe Biden", "Jill Biden"]
    accounts = [
        Account("joe", ["JoeBiden"], mentions=500, public=True),
        Account("jill", ["DrBiden", "Jill Biden"], mentions=50),
        Account("other", ["JoeKennedy"], mentions=600),
        ["Biden"],
    ]
    posts = said_by_many(*terms)
    assert allowed(posts, terms, accounts, ["joe", "Biden", "other"]) == {"Biden", "Joe Biden"}


def test_a_domain_needs_five_authors_and_no_name():
    common = ["https://www.gazette.example/a", "https://tidewatch.example/", "https://nunez.house.example/"]
    urls = [[*common, "https://mine.example/"] if at < 4 else common for at in range(5)] * 2
    domains = ["gazette.example", "tidewatch.example", "nunez.house.example", "mine.example"]
    posts = [(author, "") for author in "abcde" * 2]
    vocabulary = vocabulary_of(posts, [], [["tidewatch"], ["RepNunez"]], domains, urls)
    assert set(vocabulary.uses) == {"gazette.example"}


def test_the_key_is_private_and_lasts(tmp_path):
    key = workspace_key(tmp_path / "one")
    file = tmp_path / "one" / KEY_FILE
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert pseudonym(key, "12") == pseudonym(workspace_key(tmp_path / "one"), "12") != pseudonym(key, "13")
    assert pseudonym(key, "12") != pseudonym(workspace_key(tmp_path / "two"), "12")
    file.write_bytes(b"")
    with pytest.raises(InputError, match="damaged"):
        workspace_key(tmp_path / "one")


def test_public_figures_as_people_list_them(tmp_path):
    path = tmp_path / "named.csv"
    path.write_bytes('\ufeff@Ann,Senator\r\n\r\n# press\r\n"bob"\r\n 4 # by id\r\nshared\r\nnobody'.encode())
    users = pd.DataFrame({"id": list("12345"), "handle": ["ann", "Bob", "shared", "dee", "Shared"]})
    assert find_public_figures(users, read_public_figures(path)) == ({"1", "2", "4"}, ["shared", "nobody"])
    path.write_text("ann", encoding="utf-16")
    with pytest.raises(InputError, match="UTF-8"):
        read_public_figures(path)
