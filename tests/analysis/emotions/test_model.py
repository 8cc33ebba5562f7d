"""`--model`, on classifiers that are small enough to build here: each word votes for one label."""

import json

import numpy as np
import pytest

from flockline.analysis.emotions import FOREIGN, names_of
from flockline.analysis.emotions.scoring import Scoring
from flockline.common.errors import InputError

onnx = pytest.importorskip("onnx")
transformers = pytest.importorskip("transformers")

LABELS = ["neutral", "Joy", "anger"]
# No built-in scorer finds anything in these words.
VOTES = {"[PAD]": None, "[UNK]": None, "[CLS]": None, "[SEP]": None, "bus": 0, "teapot": 1, "ladder": 2}


def save_tokenizer_and_config(folder, labels=LABELS, **options):
    transformers.BertTokenizer(vocab={word: at for at, word in enumerate(VOTES)}).save_pretrained(folder)
    config = transformers.BertConfig(id2label=dict(enumerate(labels)), **options)
    config.save_pretrained(folder)
    return config


def onnx_model(folder, labels=LABELS, **options):
    save_tokenizer_and_config(folder, labels, **options)
    votes = np.array([[2 * (vote == at) for at in range(3)] for vote in VOTES.values()], np.float32)
    constants = {"votes": votes, "axis": np.array([1]), "bias": np.array([-0.5, -1, -1], np.float32)}
    make = onnx.helper
    graph = make.make_graph(
        [
            make.make_node("Gather", ["votes", "input_ids"], ["each"]),
            make.make_node("ReduceSum", ["each", "axis"], ["all"], keepdims=0),
            make.make_node("Add", ["all", "bias"], ["logits"]),
        ],
        "votes",
        [make.make_tensor_value_info("input_ids", onnx.TensorProto.INT64, ["texts", "tokens"])],
        [make.make_tensor_value_info("logits", onnx.TensorProto.FLOAT, ["texts", 3])],
        [onnx.numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    onnx.save(
        make.make_model(graph, opset_imports=[make.make_opsetid("", 17)], ir_version=8), folder / "model.onnx"
    )
    return folder


def found(folder, texts, languages=None):
    return [
        names_of(bits)
        for bits in Scoring.parse("default", folder, languages).score(texts, ["en"] * len(texts))
    ]


def test_a_single_label_model_gives_its_likeliest_label(tmp_path):
    texts = ["a ladder a ladder and a teapot", "teapot", "bus bus teapot", "nothing", "ladder " * 900]
    assert found(onnx_model(tmp_path), texts) == [["anger"], ["happiness"], [], [], ["anger"]]


def test_a_multi_label_model_gives_every_likely_label(tmp_path):
    onnx_model(tmp_path, problem_type="multi_label_classification")
    assert found(tmp_path, ["ladder and teapot on the bus", "bus"]) == [["anger", "happiness"], []]


def test_a_model_reads_the_languages_that_it_is_said_to_know(tmp_path):
    onnx_model(tmp_path)
    for languages, bits in ((None, [FOREIGN] * 2), ("en, ES", [8, FOREIGN]), ("all", [8, 8])):
        assert (
            Scoring.parse("default", tmp_path, languages).score(["teapot"] * 2, ["es", "ja"]).tolist() == bits
        )


def test_a_model_scores_a_collection_and_shows_its_words(tmp_path, workspace, run_cli):
    (tmp_path / "posts.csv").write_text("id,username,created_at,text\n7,ann,2020-10-01,Here is my teapot\n")
    workspace.load(tmp_path / "posts.csv")
    assert (
        run_cli(workspace, "analyze", "emotions", "--model", onnx_model(tmp_path / "model")).returncode == 0
    )
    shown = json.loads(run_cli(workspace, "show", "7", "--format", "json").stdout)
    assert [(row["emotion"], row["word"]) for row in shown["words"]] == [("happiness", "teapot")]


def test_a_model_that_cannot_be_used_is_explained(tmp_path):
    with pytest.raises(InputError, match="none is an emotion"):
        found(onnx_model(tmp_path / "sentiment", ["positive", "negative", "mixed"]), ["teapot"])
    with pytest.raises(InputError, match="could not be loaded"):
        found(tmp_path, ["teapot"])
    (onnx_model(tmp_path / "cut") / "model.onnx").write_text("half a file")
    with pytest.raises(InputError, match="could not be loaded"):
        found(tmp_path / "cut", ["teapot"])


def test_a_pytorch_model(tmp_path):
    torch = pytest.importorskip("torch")
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    model = transformers.BertForSequenceClassification(
        save_tokenizer_and_config(tmp_path, vocab_size=9, **sizes)
    )
    model.classifier.bias.data = torch.tensor([0.0, 0.0, 9.0])
    model.save_pretrained(tmp_path)
    assert found(tmp_path, ["bus", "teapot and ladder"]) == [["anger"], ["anger"]]
