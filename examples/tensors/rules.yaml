overrides:
  - match: \.attn\.[qkv]_proj\Z
    dims: b s h[tp]
  - match: \.mlp\.
    side: target
    set:
      dims: b s f[tp]
      parallel: {tp: 4}
