#pragma once

#include "runtime/link/Wire.h"
#include "runtime/requests/Request.h"
#include "runtime/takes/Take.h"

// What a game sends on every frame goes as plain numbers. As JSON it would cost several times the camera itself.

namespace jibarm::link {

/// False for a request that has no record of its own, and so goes as JSON.
bool packRequest(Writer &writer, const Request &request);
/// None when `record` is no request's.
std::optional<Request> unpackRequest(Reader &reader, char record);

/// A query's answer: its Hit has no center, which the query gives.
void packContact(Writer &writer, const Contact &contact);
void packHit(Writer &writer, const Hit &hit);
Hit unpackHit(Reader &reader, bool isSweep);

struct Update
{
    double step = 0;
    bool hasWorld = false;
    SeenView seen;
};

void packUpdate(Writer &writer, const Update &update);
Update unpackUpdate(Reader &reader);

} // namespace jibarm::link
