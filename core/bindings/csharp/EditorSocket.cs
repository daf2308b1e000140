using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;

namespace Jibarm
{
    /// <summary>One connection, served by the thread pool so that none of these members waits.</summary>
    internal sealed class EditorSocket : IDisposable
    {
        const int MostBacklog = 64 << 10, MostWaiting = 1024, PatienceMilliseconds = 5000;

        readonly ClientWebSocket socket = new ClientWebSocket();
        readonly CancellationTokenSource ending = new CancellationTokenSource();
        readonly ConcurrentQueue<byte[]> arrived = new ConcurrentQueue<byte[]>();
        readonly Task receiving;
        Task sending = Task.CompletedTask;
        int unreadBytes, unsentBytes;
        volatile bool hasConnected;

        public EditorSocket(Uri address)
        {
            socket.Options.Proxy = null;
            receiving = Task.Run(() => Serve(address));
        }

        public bool HasConnected => hasConnected;
        public bool HasEnded => receiving.IsCompleted;
        public bool IsBackedUp => Volatile.Read(ref unsentBytes) >= MostBacklog;

        public void Dispose()
        {
            ending.Cancel();
            socket.Dispose();
        }

        public bool TryReceive(out byte[] message)
        {
            if (!arrived.TryDequeue(out message))
                return false;
            Interlocked.Add(ref unreadBytes, -message.Length);
            return true;
        }

        public void Send(byte[] message)
        {
            Interlocked.Add(ref unsentBytes, message.Length);
            Task before = sending;
            sending = Task.Run(() => SendAfter(before, message));
        }

        static bool IsEnd(Exception fault) =>
            fault is WebSocketException || fault is OperationCanceledException || fault is IOException ||
            fault is InvalidOperationException;

        async Task SendAfter(Task before, byte[] message)
        {
            try
            {
                await before;
                var bytes = new ArraySegment<byte>(message);
                await socket.SendAsync(bytes, WebSocketMessageType.Binary, true, ending.Token);
                Interlocked.Add(ref unsentBytes, -message.Length);
            }
            catch (Exception fault) when (IsEnd(fault))
            {
                // Receiving notices it too, and may first have a refusal to read.
            }
        }

        async Task Serve(Uri address)
        {
            try
            {
                // A machine that is switched off never answers.
                ending.CancelAfter(PatienceMilliseconds);
                await socket.ConnectAsync(address, ending.Token);
                ending.CancelAfter(Timeout.Infinite);
                hasConnected = true;
                var part = new ArraySegment<byte>(new byte[1 << 16]);
                while (await ReadMessage(part) is byte[] message)
                {
                    Interlocked.Add(ref unreadBytes, message.Length);
                    arrived.Enqueue(message);
                    while (Volatile.Read(ref unreadBytes) > NativeMethods.LinkLongestMessage ||
                           arrived.Count > MostWaiting)
                        await Task.Delay(10, ending.Token);
                }
            }
            catch (Exception fault) when (IsEnd(fault))
            {
                // An editor may be absent, or quit, at any time.
            }
        }

        /// <summary>Null at the end, or for one that is too long.</summary>
        async Task<byte[]> ReadMessage(ArraySegment<byte> part)
        {
            var whole = new MemoryStream();
            while (true)
            {
                WebSocketReceiveResult result = await socket.ReceiveAsync(part, ending.Token);
                if (result.MessageType == WebSocketMessageType.Close ||
                    whole.Length + result.Count > NativeMethods.LinkLongestMessage)
                    return null;
                whole.Write(part.Array, 0, result.Count);
                if (result.EndOfMessage)
                    return whole.ToArray();
            }
        }
    }
}
