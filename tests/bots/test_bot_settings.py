import os
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pytest

from bots import wiring
from bots.settings import SettingsError, load_settings
from core.policy import Policy
from tests.platforms.world import settings_from

ROOT = Path(__file__).resolve().parents[2]
CLEAN = "defaults:\n  language: te\nmodels:\n  live_puns: false\n"


def load(folder, config=None, **environment):
    if config is not None:
        (folder / "config.yaml").write_bytes(
            config if isinstance(config, bytes) else config.encode()
        )
    return settings_from(folder, environment)


def test_the_shipped_files_show_the_defaults(tmp_path):
    defaults = load(tmp_path)
    (tmp_path / ".env").write_bytes((ROOT / ".env.example").read_bytes())
    assert load(tmp_path, (ROOT / "config.yaml").read_bytes()) == defaults
    assert wiring.build_policy(defaults) == Policy(consent_platforms=frozenset({"telegram"}))


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "\n\n" + CLEAN.replace("\n", "  \n\n"),
        CLEAN.upper(),
        CLEAN.replace("false", "off").replace("live_puns", "live-puns") + "limits:\nhttp: {}\n",
    ],
)
def test_ordinary_variants_read_the_same(tmp_path, variant):
    assert load(tmp_path, variant) == load(tmp_path, CLEAN) != load(tmp_path, "")


def test_the_environment_overrides_dotenv_which_overrides_the_file(tmp_path):
    dotenv = (
        "\ufeffTELEGRAM_TOKEN=1:abc \r\nNAVVU_MODELS__THREADS=3\r\nNAVVU_LOG_LEVEL=debug\r\nX=1"
    )
    (tmp_path / ".env").write_text(dotenv, encoding="utf-8")
    settings = load(tmp_path, CLEAN + "  threads: 4\n", NAVVU_LOG_LEVEL="ERROR", PORT="8000")
    assert (settings.models.threads, settings.models.live_puns) == (3, False)
    assert settings.log_level == "error"
    assert wiring.secrets(settings) == ["1:abc"]
    assert "1:abc" not in repr(settings) + repr(wiring.telegram_options(settings))
    assert wiring.http_address(settings) == ("0.0.0.0", 8000)


def test_model_folders_keep_their_case(tmp_path):
    settings = load(tmp_path, "models:\n  folders:\n    FacebookAI/roberta-base: /srv/R\n")
    assert settings.models.folders == {"FacebookAI/roberta-base": Path("/srv/R")}


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        (
            "defaults:\n  cooldown: 5",
            "line 2: defaults.cooldown is not a setting; did you mean coo",
        ),
        ("zzz: 1", "zzz is not a setting; this level has defaults, "),
        ("telegram:\n  token: hunter2", "telegram.token is not a setting; secrets go in the env"),
        ("environment:\n  telegram_token: hunter2", "environment is not a setting"),
        ("http:\n  port: 1\nHTTP:\n  port: 2", "line 3: http is set twice"),
        (
            "defaults:\n  sensitivity: loud",
            "defaults.sensitivity must be 'low', 'normal' or 'high'",
        ),
        ("defaults:\n  cooldown_seconds: 2m", "defaults.cooldown_seconds must be a whole number"),
        ("limits:\n  pun_queue: 0", "limits.pun_queue must be greater than or equal to 1"),
        ("storage:\n  grace_days: .nan", "storage.grace_days must be"),
        ("storage:\n  sqlite_file: ~nosuchuser/x.db", "sqlite_file starts with ~nosuchuser, which"),
        ('models:\n  cache_dir: "a\\0b"', "models.cache_dir must be a path"),
        ("models:\n  folders:\n    flan-t5: /srv", "models.folders.flan-t5 must be one of google/"),
        ("tagging: on", "tagging must be a section"),
        ("telegram:\n  api_url: example", "telegram.api_url must be an address"),
        ("discord:\n  shard_ids: [1]", "discord needs a shard_count"),
        ("models:\n  endpoint:\n    model: m", "models.endpoint.url is required"),
        ("defaults:\n\tlanguage: te", "line 2: not valid YAML"),
        ("- defaults", "must hold lines of the form key: value"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_mistake_is_one_sentence_that_names_it(tmp_path, config, complaint):
    with pytest.raises(SettingsError) as refused:
        load(tmp_path, config)
    assert complaint in str(refused.value)
    assert "\n" not in str(refused.value)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("variable", "named"),
    [
        ("TELEGRAM_TOKEN", "TELEGRAM_TOKEN"),
        ("TELEGRAM_WEBHOOK_SECRET", "TELEGRAM_WEBHOOK_SECRET"),
        ("PORT", "PORT"),
        ("NAVVU_MODELS__THRADS", "NAVVU_MODELS__THRADS"),
        ("NAVVU_MODELS", "models"),
    ],
)
def test_a_bad_variable_is_named_but_not_quoted(tmp_path, variable, named):
    with pytest.raises(SettingsError, match=named) as refused:
        load(tmp_path, **{variable: "hunter 2"})
    assert "hunter" not in str(refused.value)


def test_a_named_file_must_exist(tmp_path):
    with (
        patch.dict(os.environ, clear=True),
        chdir(tmp_path),
        pytest.raises(SettingsError, match=r"Cannot read other\.yaml: No such file"),
    ):
        load_settings(Path("other.yaml"))


@pytest.mark.parametrize("in_dotenv", [False, True])
@pytest.mark.parametrize(
    ("variable", "advice"),
    [
        ("NAVVU_TAGGING_FORCE_CONSENT", "did you mean NAVVU_TAGGING__FORCE_CONSENT?"),
        ("navvu_taging__force_consent", "did you mean NAVVU_TAGGING__FORCE_CONSENT?"),
        ("NAVVU_MODELS__ENDPOINT_URL", "did you mean NAVVU_MODELS__ENDPOINT__URL?"),
        ("NAVVU_LOG__LEVEL", "did you mean NAVVU_LOG_LEVEL?"),
        ("NAVVU_TELEGRAM__TOKEN", "did you mean TELEGRAM_TOKEN?"),
        ("NAVVU_DATABASE_URL", "did you mean DATABASE_URL?"),
        ("NAVVU_PORT", "did you mean PORT?"),
        ("NAVVU_ZZZZZZZZ", "config.yaml lists them all."),
    ],
)
def test_a_mistyped_variable_stops_the_start(tmp_path, variable, advice, in_dotenv):
    (tmp_path / ".env").write_text(f"{variable}=true" * in_dotenv)
    with pytest.raises(SettingsError) as refused:
        load(tmp_path, **({} if in_dotenv else {variable: "true"}))
    assert str(refused.value) == f"{variable.upper()} is not a setting; {advice}"


def test_sections_maps_and_the_variables_that_kubernetes_adds_are_no_mistakes(tmp_path):
    links = ["KUBERNETES_SERVICE_HOST", "NAVVU_SERVICE_HOST", "NAVVU_PORT", "NAVVU_DB_PORT_80_TCP"]
    variables = dict.fromkeys(links, "127.0.0.1") | {
        "NAVVU_LIMITS": '{"pun_queue": 3}',
        "NAVVU_MODELS__FOLDERS__FacebookAI/roberta-base": "/srv/R",
    }
    settings = load(tmp_path, **variables)
    assert settings.limits.pun_queue == 3
    assert settings.models.folders == {"FacebookAI/roberta-base": Path("/srv/R")}
    with pytest.raises(SettingsError, match="NAVVU_HTTP__PORTS"):
        load(tmp_path, **variables, NAVVU_HTTP__PORTS="80")
