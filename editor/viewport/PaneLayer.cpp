#include "editor/viewport/PaneLayer.h"

namespace jibarm {

PaneLayer::PaneLayer(QObject *parent) : QObject(parent) {}

} // namespace jibarm
