- name: layers.0.attn.q_proj
  dims: b s h
- name: layers.0.mlp.up_proj
- name: embed
  dims: v h
