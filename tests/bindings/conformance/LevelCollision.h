/* The collision that `jibarm simulate` uses, as a game would offer it: by callback, in its engine's space. */
#pragma once

#include <jibarm/jibarm.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Objects that match `blockers` stop only the camera. Gives the callbacks' `user`, or null. */
void *openLevel(const char *file, const char *blockers, jibarm_space space);
void closeLevel(void *level);
jibarm_bool sweepLevel(void *level, const jibarm_sweep *sweep, const jibarm_filter *filter, jibarm_hit *hit);
jibarm_bool overlapLevel(void *level, const jibarm_pyramid *pyramid, const jibarm_filter *filter, jibarm_hit *hit);

#ifdef __cplusplus
}
#endif
