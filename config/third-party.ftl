<#--
  Becomes licenses/THIRD-PARTY.txt in whatever bundles libraries. The build copies each jar's own licence files beside it.
  This adds what the jars leave out, and stops the build at a library that is neither Apache-2.0 nor described here.
-->
<#assign credits = {
  "kafka-clients": ["Includes Protocol Buffers, Copyright 2008 Google Inc. (BSD-3-Clause), and OpenTelemetry's protocol (Apache-2.0)"],
  "lz4-java": ["Includes LZ4 and xxHash, Copyright Yann Collet (BSD-2-Clause)"],
  "metrics-core": ["Copyright Coda Hale and Yammer, Inc., with code from JSR-166, which is in the public domain"],
  "msgpack-core": ["Includes code from Apache Harmony, Copyright The Apache Software Foundation and Intel Corporation"],
  "postgresql": ["Copyright 1997 PostgreSQL Global Development Group (BSD-2-Clause)", "Includes SCRAM and Stringprep, Copyright OnGres, Inc. (BSD-2-Clause)"],
  "slf4j-api": ["Its jar's own licence file has the copyright (MIT)"],
  "snappy-java": [
    "Includes Snappy, Copyright 2011 Google Inc. (BSD-3-Clause), Bitshuffle, Copyright 2014 Kiyoshi Masui (MIT),",
    "and libstdc++ under the GCC Runtime Library Exception"],
  "zstd-jni": [
    "Copyright 2015 Luben Karavelov (BSD-2-Clause)",
    "Includes Zstandard, Copyright Meta Platforms, Inc. and affiliates (BSD-3-Clause)"]
}>
Libraries that Tailrace bundles
===============================

A folder beside this file holds the licence and notice files of each library that has any in its jar.
The text of Apache-2.0 is in Tailrace's own LICENSE. The other texts follow the list.

<#list dependencyMap as entry>
<#assign library = entry.getKey() licences = entry.getValue()?join(" or ")>
<#if !licences?matches(".*Apache.*2\\.0.*") && !credits[library.artifactId]??>
<#stop "${library.artifactId} is under ${licences}. If Tailrace may bundle it, give its credit in config/third-party.ftl.">
</#if>
${library.groupId}:${library.artifactId}:${library.version}
    ${licences}
<#list credits[library.artifactId]![] as line>
    ${line}
</#list>
</#list>

BSD-2-Clause and BSD-3-Clause
-----------------------------

Redistribution and use in source and binary forms, with or without modification, are permitted provided that the
following conditions are met:

1. Redistributions of source code must retain the above copyright notice, this list of conditions and the following
   disclaimer.
2. Redistributions in binary form must reproduce the above copyright notice, this list of conditions and the following
   disclaimer in the documentation and/or other materials provided with the distribution.
3. (BSD-3-Clause only) Neither the name of the copyright holder nor the names of its contributors may be used to endorse
   or promote products derived from this software without specific prior written permission.

THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS" AND ANY EXPRESS OR IMPLIED WARRANTIES,
INCLUDING, BUT NOT LIMITED TO, THE IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE
DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE FOR ANY DIRECT, INDIRECT, INCIDENTAL,
SPECIAL, EXEMPLARY, OR CONSEQUENTIAL DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR
SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER CAUSED AND ON ANY THEORY OF LIABILITY,
WHETHER IN CONTRACT, STRICT LIABILITY, OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE OF
THIS SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.

MIT
---

Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated
documentation files (the "Software"), to deal in the Software without restriction, including without limitation the
rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit
persons to whom the Software is furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all copies or substantial portions of the
Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE
WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR
COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR
OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
