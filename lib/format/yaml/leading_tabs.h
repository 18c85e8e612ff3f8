/*
 * A block scalar may start with a tab, as a Makefile's recipe does, but libyaml refuses that. It is
 * then given a copy of the text in which another character stands in for each such tab. libyaml
 * counts characters, so its marks hold for the original text too.
 */
#ifndef CONFTSV_FORMAT_YAML_LEADING_TABS_H
#define CONFTSV_FORMAT_YAML_LEADING_TABS_H

#include "base/buf.h"
#include "model/source.h"

/* Fills the copy. False if no tab seems to start a block scalar, or the stand-in is in use. */
bool leading_tabs_hide(struct buf *copy, struct str text);

/*
 * Sets `restored` to the value that a scalar of the copy has in the original text, in which it
 * starts at `written`. False if it has a stand-in for a tab that started no block scalar after all.
 */
bool leading_tabs_restore(struct buf *restored, struct str value, enum style style,
			  struct str written);

#endif
