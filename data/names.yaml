# The names that panelcheck knows without being told. A file in this form, given with --names,
# adds to them. See panelcheck(1).

# What may follow a $.
variables:
  - denom
  - normUnit
  - GRBM_COUNT_PER_XCD
  - GRBM_GUI_ACTIVE_PER_XCD
  - GRBM_SPI_BUSY_PER_XCD
  - numActiveCUs
  - kernelBusyCycles
  - hbmBandwidth
  - cu_per_gpu
  - simd_per_cu
  - sqc_per_gpu
  - se_per_gpu
  - pipes_per_gpu
  - lds_banks_per_cu
  - max_waves_per_cu
  - wave_size
  - total_l2_chan
  - num_hbm_channels
  - num_xcd
  - max_sclk
  - max_mclk
  - cur_sclk
  - cur_mclk

# What the profiler records for each dispatch, on every architecture, beside the counters.
dispatch_columns:
  - Start_Timestamp
  - End_Timestamp
  - Grid_Size
  - Workgroup_Size
  - LDS_Per_Workgroup
  - Scratch_Per_Workitem
  - Arch_VGPR
  - Accum_VGPR
  - SGPR

# The columns of a metric table that hold text. The others hold equations.
text_columns: [unit, units, tips, xfer, coherency, type, transaction]
