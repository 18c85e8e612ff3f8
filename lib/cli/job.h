#include "cli/input_files.h"
