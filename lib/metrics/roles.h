/* The interpreted-text roles of docutils and Sphinx. */
#ifndef CONFTSV_METRICS_ROLES_H
#define CONFTSV_METRICS_ROLES_H

#include "cmd/options.h"

/* Letter case does not count. */
bool role_is_known(struct str name, arg_list more);

#endif
