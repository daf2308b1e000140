// Stand-ins for Unreal's WebSockets module, which a Shipping build of the plug-in does not have. A test is the editor.
#pragma once

#include "Core.h"

#if !UE_BUILD_SHIPPING

template <typename... Arguments>
struct TFakeEvent
{
    void AddLambda(std::function<void(Arguments...)> Listener) { FakeListener = std::move(Listener); }
    void Clear() { FakeListener = nullptr; }
    void Broadcast(Arguments... Values) const
    {
        if (FakeListener)
            FakeListener(Values...);
    }

    std::function<void(Arguments...)> FakeListener;
};

class IWebSocket
{
public:
    void Connect() { bFakeIsWanted = true; }
    void Close() { bFakeIsWanted = false; }
    void Send(const void *Data, SIZE_T Size, bool bIsBinary = false)
    {
        check(bIsBinary);
        FakeSent.append(static_cast<const char *>(Data), Size);
    }
    auto &OnConnected() { return Connected; }
    auto &OnConnectionError() { return ConnectionError; }
    auto &OnClosed() { return Closed; }
    auto &OnBinaryMessage() { return BinaryMessage; }

    FString FakeAddress;
    bool bFakeIsWanted = false;
    std::string FakeSent;

private:
    TFakeEvent<> Connected;
    TFakeEvent<const FString &> ConnectionError;
    TFakeEvent<int32, const FString &, bool> Closed;
    TFakeEvent<const void *, SIZE_T, bool> BinaryMessage;
};

inline std::vector<TSharedPtr<IWebSocket>> FakeWebSockets;

struct FWebSocketsModule
{
    static TSharedPtr<IWebSocket> CreateWebSocket(const FString &Address)
    {
        FakeWebSockets.push_back({std::make_shared<IWebSocket>()});
        FakeWebSockets.back()->FakeAddress = Address;
        return FakeWebSockets.back();
    }
};

struct FModuleManager
{
    template <typename T>
    static T &LoadModuleChecked(const FName &)
    {
        static T Module;
        return Module;
    }
};

#endif
