/* A stand-in for LevelCollision.cpp that needs no other library: a ceiling, in Unreal's space, at the height that
 * `file` gives. */
#include "LevelCollision.h"

#include <stdlib.h>

void *openLevel(const char *file, const char *blockers, jibarm_space space)
{
    static double height;
    (void)blockers;
    height = strtod(file, NULL);
    return space == JIBARM_SPACE_UNREAL ? &height : NULL;
}

void closeLevel(void *level)
{
    (void)level;
}

jibarm_bool sweepLevel(void *level, const jibarm_sweep *sweep, const jibarm_filter *filter, jibarm_hit *hit)
{
    const double room = *(const double *)level - sweep->radius - sweep->from.z;
    const double rise = sweep->to.z - sweep->from.z;
    hit->fraction = room > 0 && rise > 0 ? room / rise : 0;
    hit->normal.z = -1;
    return filter->world && (room <= 0 || rise >= room);
}

jibarm_bool overlapLevel(void *level, const jibarm_pyramid *pyramid, const jibarm_filter *filter, jibarm_hit *hit)
{
    const double height = *(const double *)level;
    jibarm_bool touches = pyramid->apex.z >= height;
    (void)hit;
    for (int i = 0; i < 4; ++i)
        touches = touches || pyramid->base[i].z >= height;
    return filter->world && touches;
}
