# The names that panelcheck knows without being told. A file in this form, given with --names,
# adds to them. In a list, a * stands for any text. See panelcheck(1).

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
  - num_memory_channels
  - num_gl1c
  - num_xcd
  - max_sclk
  - max_mclk
  - cur_sclk
  - cur_mclk
  - '*_empirical_peak'

# The variables that hold a measured peak, which is not compared with a theoretical one.
empirical_peaks: ['*_empirical_peak']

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
  - Dispatch_Unit

# The columns of a metric table that hold text. The others hold equations.
text_columns: [unit, units, tips, xfer, coherency, type, transaction]

# The panels whose metrics may have a unit that the header lacks: the memory chart.
panels_with_extra_unit: [300]

# These hold the running sum of the counter that a metric's coll_level names, and take no room in
# a pass.
level_counters: [SQ_ACCUM_PREV_HIRES]

# A value that is divided by the time between these is a rate, and needs one of the rate units,
# unless it is divided by a clock or a bandwidth too.
timestamps: [Start_Timestamp, End_Timestamp]
clocks_and_bandwidths: ['*_sclk', '*_mclk', '*Bandwidth', '*_bandwidth', '*_empirical_peak']
rate_units: ['*/s', '*/ s', '*/S', '*/sec*', '*/Sec*', '*/ sec*', '*/ms', '*/us', '*/µs', '*/ns',
             '*er sec*', '*er Sec*', '*er *second', '*er ns', '*bps', '*Bps', '*Hz',
             '*OPS', 'G*OPs', 'T*OPs']

# A value in one of these units must multiply its request counters by a size. The byte counters
# are exempt.
byte_units: ['Byte*', 'byte*', '*Bytes', '*bytes', '*Bytes/*', B, KB, kB, MB, GB, TB, '*iB',
             '*B/*', '*bps', '*Bps']
request_counters: ['*REQ*', '*_READ*', '*_WRITE*', '*_ATOMIC*', '*_ACCESSES*', '*_SECTORS*',
                   '*_HIT*', '*_MISS*', '*_BUBBLE*', '*_32B*', '*_64B*', '*_128B*']
byte_counters: ['*BYTE*', '*_SIZE', '*_SIZE_sum']

# A counter's block is its name up to the first underscore, except for these.
blocks: {SQC: SQ, SP: SQ, TX: TCP}

# The counters that a variable is computed from, which a set that uses it must collect.
variable_counters:
  GRBM_COUNT_PER_XCD: [GRBM_COUNT]
  GRBM_GUI_ACTIVE_PER_XCD: [GRBM_GUI_ACTIVE]
  GRBM_SPI_BUSY_PER_XCD: [GRBM_SPI_BUSY]
  numActiveCUs: [SQ_BUSY_CU_CYCLES, GRBM_GUI_ACTIVE]
