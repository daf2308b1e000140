// JavaScript cannot make a C function pointer, so the module imports the two callbacks and hands out their addresses.
#include <jibarm/jibarm.h>

extern "C" {

jibarm_bool hostSweep(void *user, const jibarm_sweep *sweep, const jibarm_filter *filter, jibarm_hit *hit);
jibarm_bool hostOverlap(void *user, const jibarm_pyramid *pyramid, const jibarm_filter *filter, jibarm_hit *hit);

jibarm_sweep_callback sweepAddress()
{
    return hostSweep;
}

jibarm_overlap_callback overlapAddress()
{
    return hostOverlap;
}
}
