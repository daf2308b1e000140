#include "JibarmCalls.h"
#include "Modules/ModuleManager.h"

DEFINE_LOG_CATEGORY(LogJibarm);

IMPLEMENT_MODULE(FDefaultModuleImpl, Jibarm)
