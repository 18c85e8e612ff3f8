# The settings for building a byte-pair tokenizer for source code, in which frequent words get
# code points from Unicode's private use areas (PUA).
arguments:
  vocab_size:
    type: int
    default: 120000
    min: 1024
    help: Tokens in all.
  pua_budget:
    type: int
    default: 50000
    min: 0
    help: Words that get a private code point.
  coverage_target:
    type: float
    default: 0.90
    above: 0
    below: 1
  max_token_len:
    type: int
    default: 50
    min: 1
  boost_weight:
    type: float
    default: 0.3
  min_bpe_budget:
    type: int
    default: 50000
    min: 256
    help: Tokens that are kept for byte-pair merges.
  min_frequency:
    type: int
    default: 2
  seed:
    type: int
    default: 42
  allow_supplementary_pua:
    type: boolean
    default: false
  use_savings_selection:
    type: boolean
    default: true
  strict_pua_atomicity:
    type: boolean
    default: true
  pua_skip_bmp:
    type: boolean
    default: true
    help: Leave U+E000 to U+F8FF alone, because real files use them.
  extensions:
    type: list
    items: str
    default: [.py, .js, .ts, .tsx, .jsx, .java, .c, .cpp, .h, .hpp, .cs, .rs, .go, .rb, .php,
              .swift, .kt, .scala, .sh, .sql, .html, .css, .scss, .json, .yaml, .yml, .toml, .md]
  special_tokens:
    type: list
    items: str
    default:
      - <|endoftext|>
      - <|fim_prefix|>
      - <|fim_middle|>
      - <|fim_suffix|>
      - <|file_sep|>
      - <|repo_name|>
      - <|im_start|>
      - <|im_end|>
      - <|im_sep|>
  workers:
    type: int
    default: 0
    help: 0 is one for each core.
  shard_size_bytes:
    type: int
    default: 67108864
  license_allowlist:
    type: list
    items: str
    default: [MIT, Apache-2.0, BSD-3-Clause, BSD-2-Clause, ISC, Apache 2.0, Apache License 2.0]
  enable_secret_scrub:
    type: boolean
    default: true
  enable_license_filter:
    type: boolean
    default: false

checks:
  - assert: vocab_size >= pua_budget + min_bpe_budget + len(special_tokens) + 256
    message: the vocabulary is too small
