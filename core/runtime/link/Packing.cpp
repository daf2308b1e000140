#include "runtime/link/Packing.h"

#include "runtime/fields/Tables.h"

namespace jibarm::link {

namespace {

using namespace requests;

/// For a writer it is const.
template <typename T, typename Type>
concept Either = std::is_same_v<std::remove_const_t<T>, Type>;

void carry(auto &wire, Either<Vec3> auto &vector)
{
    for (auto *part : {&vector.x, &vector.y, &vector.z})
        wire.number(*part);
}

void carry(auto &wire, Either<Rotation> auto &rotation)
{
    for (auto *part : {&rotation.pitch, &rotation.yaw, &rotation.roll})
        wire.number(*part);
}

void carryBody(auto &wire, auto &body)
{
    carry(wire, body.position);
    carry(wire, body.rotation);
    carry(wire, body.up);
    wire.number(body.radius, 0, 1e4);
    wire.number(body.halfHeight, 0, 1e4);
    if (wire.has(body.object))
        wire.plain(*body.object);
}

void carry(auto &wire, Either<Follow> auto &request)
{
    auto &subject = request.subject;
    carryBody(wire, subject);
    carry(wire, subject.velocity);
    for (auto *each : {&subject.grounded, &subject.teleport, &subject.carry})
        wire.flag(*each);
    if (wire.has(subject.eyeOffset))
        carry(wire, *subject.eyeOffset);
    if (wire.has(subject.platform)) {
        wire.plain(subject.platform->id);
        carry(wire, subject.platform->position);
        carry(wire, subject.platform->rotation);
    }
}

void carry(auto &wire, Either<Look> auto &request)
{
    auto &input = request.input;
    wire.number(input.mouse.x);
    wire.number(input.mouse.y);
    wire.number(input.stick.x, -1, 1);
    wire.number(input.stick.y, -1, 1);
    wire.number(input.time, 0, rows::longestTime);
    carry(wire, input.extra);
}

void carry(auto &wire, Either<WorldAim> auto &request)
{
    carry(wire, request.aim);
}

void carry(auto &wire, Either<PlaceTarget> auto &request)
{
    wire.text(request.target.name);
    wire.text(request.target.mode);
    carryBody(wire, request.target);
    wire.number(request.target.fov, minFov, maxFov);
    wire.flag(request.target.teleport);
}

void carry(auto &wire, Either<Focus> auto &request)
{
    wire.text(request.focus.name);
    carry(wire, request.focus.position);
    wire.number(request.focus.radius, 0, 1e4);
    if (wire.has(request.focus.weight))
        wire.number(*request.focus.weight, 0, 1000);
}

void carry(auto &wire, Either<Socket> auto &request)
{
    wire.text(request.socket.name);
    carry(wire, request.socket.value);
}

void carryOffset(auto &wire, auto &offset)
{
    carry(wire, offset.position);
    carry(wire, offset.rotation);
    wire.number(offset.fov, -maxFov, maxFov);
}

void carry(auto &wire, Either<Offset> auto &request)
{
    carryOffset(wire, request.offset);
}

void carry(auto &wire, Either<Modify> auto &request)
{
    wire.text(request.effect.name);
    carryOffset(wire, request.effect.offset);
    wire.flag(request.effect.endsChain);
}

void carry(auto &wire, Either<FovOffset> auto &request)
{
    wire.number(request.fov, -maxFov, maxFov);
}

/// Only a number is set on every frame.
void carry(auto &wire, Either<Set> auto &request)
{
    wire.text(request.parameter.name);
    wire.number(*std::get_if<double>(&request.parameter.value));
}

/// Calls `visit(record, blank)` until that returns true.
bool anyPacked(const auto &visit)
{
    return visit('f', Follow()) || visit('l', Look()) || visit('a', WorldAim()) || visit('t', PlaceTarget()) ||
           visit('g', Focus()) || visit('k', Socket()) || visit('s', Set()) || visit('o', Offset()) ||
           visit('m', Modify()) || visit('v', FovOffset());
}

void carry(auto &wire, Either<Update> auto &update)
{
    wire.number(update.step, 0, rows::longestTime);
    wire.flag(update.hasWorld);
    carry(wire, update.seen.position);
    carry(wire, update.seen.rotation);
    wire.number(update.seen.fov, minFov, maxFov);
}

} // namespace

bool packRequest(Writer &writer, const Request &request)
{
    if (const Set *set = std::get_if<Set>(&request); set && !std::holds_alternative<double>(set->parameter.value))
        return false;
    return anyPacked([&]<typename Type>(char record, const Type &) {
        const Type *held = std::get_if<Type>(&request);
        if (held) {
            writer.plain(record);
            carry(writer, *held);
        }
        return held != nullptr;
    });
}

std::optional<Request> unpackRequest(Reader &reader, char record)
{
    std::optional<Request> request;
    anyPacked([&](char own, auto blank) {
        if (own == record) {
            carry(reader, blank);
            request = std::move(blank);
        }
        return own == record;
    });
    return request;
}

void packContact(Writer &writer, const Contact &contact)
{
    writer.plain(contact.object);
    writer.plain(std::uint8_t(contact.kind));
}

void packHit(Writer &writer, const Hit &hit)
{
    packContact(writer, hit);
    writer.number(hit.fraction);
    carry(writer, hit.normal);
    writer.flag(hit.knowsNormal);
}

Hit unpackHit(Reader &reader, bool isSweep)
{
    Hit hit;
    reader.plain(hit.object);
    const auto kind = reader.read<std::uint8_t>();
    reader.require(kind <= std::uint8_t(ObjectKind::Ignored));
    hit.kind = reader.hasFailed() ? ObjectKind::World : ObjectKind(kind);
    if (isSweep) {
        reader.number(hit.fraction, 0, 1);
        carry(reader, hit.normal);
        reader.require(std::abs(glm::length(hit.normal) - 1) < 1e-3);
        reader.flag(hit.knowsNormal);
        hit.beganInside = hit.fraction == 0;
    }
    return hit;
}

void packUpdate(Writer &writer, const Update &update)
{
    carry(writer, update);
}

Update unpackUpdate(Reader &reader)
{
    Update update;
    carry(reader, update);
    return update;
}

} // namespace jibarm::link
