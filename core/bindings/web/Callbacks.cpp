// JavaScript cannot make a C function pointer, so the module imports the callbacks and hands out their addresses.
#include <jibarm/jibarm.h>

#include <type_traits>

extern "C" {

std::remove_pointer_t<jibarm_sweep_callback> hostSweep;
std::remove_pointer_t<jibarm_overlap_callback> hostOverlap;
std::remove_pointer_t<jibarm_modify_view_callback> hostModifyView;
std::remove_pointer_t<jibarm_modify_look_callback> hostModifyLook;

jibarm_sweep_callback sweepAddress()
{
    return hostSweep;
}

jibarm_overlap_callback overlapAddress()
{
    return hostOverlap;
}

jibarm_modify_view_callback modifyViewAddress()
{
    return hostModifyView;
}

jibarm_modify_look_callback modifyLookAddress()
{
    return hostModifyLook;
}
}
