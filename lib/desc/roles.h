/* The interpreted-text roles of docutils and Sphinx. */
#ifndef CONFTSV_DESC_ROLES_H
#define CONFTSV_DESC_ROLES_H

#include "base/options.h"

/* Letter case does not count. */
bool role_is_known(struct str name, arg_list more);

#endif
