// Generated from js/page by `node scripts/page-script.mjs`. Do not edit.
/* oxlint-disable */
(() => {"use strict";var pagelens=(()=>{var J=Object.defineProperty;var We=Object.getOwnPropertyDescriptor;var ze=Object.getOwnPropertyNames;var Ue=Object.prototype.hasOwnProperty;var Ge=(t,e)=>{for(var n in e)J(t,n,{get:e[n],enumerable:!0})},Ve=(t,e,n,o)=>{if(e&&typeof e=="object"||typeof e=="funct\
ion")for(let s of ze(e))!Ue.call(t,s)&&s!==n&&J(t,s,{get:()=>e[s],enumerable:!(o=We(e,s))||o.enumerable});return t};var Ke=t=>Ve(J({},"__esModule",{value:!0}),t);var Tt={};Ge(Tt,{elementOf:()=>ee,pin:()=>he,readFrame:()=>kt,secretElements:()=>Fe,snapshot:()=>$e});var qe=Symbol.for("pagelens.memory.1");function A(){let t=globalThis;return t[qe]??={nextRef:1,refs:new WeakMap,elements:new Map,
passwords:new WeakSet}}var Xe=new Set([3,4]),b=t=>new Set(t.split(" ")),Ye=b("script style template noscript textarea");function c(t,e){return Reflect.
get(Object.getPrototypeOf(t),e,t)}function m(t,e){return c(t,"getAttribute").call(t,e)}function f(t,e){return c(t,"match\
es").call(t,e)}function g(t){return c(t,"nodeType")===1}function k(t){return Xe.has(c(t,"nodeType"))}function P(t){if(!g(
t))return c(t,"childNodes");let e=c(t,"localName")==="slot"?t.assignedNodes?.():void 0;return e?.length?e:c(c(t,"shadowR\
oot")??t,"childNodes")}function*v(t){let e=n=>c(n,"parentElement")??c(n,"parentNode")?.host;for(let n=e(t);n&&g(n);n=e(n))
yield n}function S(t){let[e,n]=[[],[P(t).values()]];for(let o=n.at(-1);o;o=n.at(-1)){let s=o.next();s.done?n.pop():(e.push(
s.value),g(s.value)&&!Ye.has(c(s.value,"localName"))&&n.push(P(s.value).values()))}return e}function j(t){return S(t).filter(
k).map(e=>e.data).join("")}function I(t){return!/^(?:false|inherit)$/i.test(m(t,"contenteditable")??"false")}var O="data-pagelens-ref",Ze="a:is([href],[tabindex]),button,input:not([type=hidden i]),select,textarea,summary,iframe,c\
anvas",Qe=b("button link tab menuitem option treeitem checkbox radio switch menuitemcheckbox menuitemradio textbox searc\
hbox combobox slider spinbutton listbox"),Je=":is(td,th,tr,[role=gridcell],[role=columnheader],[role=row]):is([aria-sele\
cted],[aria-sort],[aria-expanded],[tabindex])",et=999;function ee(t){let e=A().elements.get(t)?.deref();return e&&c(e,"i\
sConnected")&&c(e,"ownerDocument").defaultView?e:void 0}function te(t){let e=(m(t,"role")??"").toLowerCase().split(" ");
return f(t,Ze)||e.some(n=>Qe.has(n))||I(t)}function pe(t){let e=c(t,"localName")==="label"?t.control:null;return f(t,`${Je}\
,[onclick]`)||e!==null&&ne(e)}function ne(t){let e=c(t,"ownerDocument").defaultView;if(!e||!f(t,"input:is([type=checkbox\
 i],[type=radio i],[type=file i])"))return!1;let n=a=>a.width<=1||a.height<=1||a.right+e.scrollX<-et,o=e.getComputedStyle(
t),s=n(t.getBoundingClientRect())||o.visibility!=="visible"||o.pointerEvents==="none"||o.clip.startsWith("rect")||Number(
o.zIndex)<0,i=Array.from(t.labels??[]);return s&&i.some(a=>!n(a.getBoundingClientRect()))}function se(t,e){let n=A(),o=n.
refs.get(t);return!o&&e&&(o=`e${n.nextRef++}`,n.refs.set(t,o),n.elements.set(o,new WeakRef(t))),m(t,O)!==(o??null)&&(o?c(
t,"setAttribute").call(t,O,o):c(t,"removeAttribute").call(t,O)),o}function he(t){let e=ee(t);if(!e)return!1;let n=S(c(e,
"ownerDocument")).filter(g);for(let o of[e,...n.filter(s=>m(s,O)===t)])se(o,!1);return!0}function me(){let{elements:t}=A();
for(let[e,n]of t)n.deref()||t.delete(e)}var T=t=>t.trim().split(/\s+/),ge=T(`
  password passwd passphrase passcode clientsecret secretkey apikey accesskey privatekey cardnum ccnum
  securitycode securitynumber cardcode verificationcode cardverification onetimecode authenticationcode
  authcode smscode recoverycode backupcode recoveryphrase seedphrase cvv cvc passwort kennwort kartennummer
  kartennr prüfziffer prüfnummer prüfcode sicherheitscode geheimzahl bestätigungscode einmalcode
  motdepasse numérodecarte numérodelacarte cryptogramme codedesécurité codedevérification contraseña
  contrasena númerodetarjeta númerodelatarjeta códigodesegur códigodeverifica palavrapasse
  númerodocartão numerodicarta numerodellacarta numerocarta codicedisicurezza codicediverifica wachtwoord
  kaartnummer beveiligingscode verificatiecode lösenord adgangskode passord kortnummer säkerhetskod
  sikkerhedskode sikkerhetskode salasana kortinnumero turvakoodi hasło numerkarty kodbezpieczeństwa
  číslokarty jelszó kártyaszám şifre kartnumara güvenlikkodu doğrulamakodu пароль пароля
  номеркарт кодбезопасности кодподтверждения пинкод
  κωδικόςπρόσβασης αριθμόςκάρτας كلمةالمرور كلمةالسر
  رقمالبطاقة رمزالأمان رمزالتحقق رمزعبور شمارهکارت סיסמ
  מספרכרטיס पासवर्ड कार्डनंबर รหัสผ่าน
  หมายเลขบัตร mậtkhẩu sốthẻ katasandi nomorkartu 密码 密碼 口令 密钥
  卡号 卡號 安全码 安全碼 验证码 驗證碼 校验码 パスワード カード番号
  セキュリティコード セキュリティーコード 暗証番号 認証コード 確認コード
  비밀번호 카드번호 보안코드 인증번호
`),oe=T(`
  pw pwd pin csc cvn cvd otp totp mfa ssn cardno ccno senha heslo parola parolă
`),be=T(`
  secret token pass pan clave
`),Ee=T(`
  name question type limit count santa boarding season day size palabra palabras
`),ye=T(`
  card karte carte carta tarjeta cartão cartao kaart kort kart карт بطاقة 卡 カード 카드
`),ve=T(`
  order invoice tracking parcel reference ref booking ticket serial isbn ean gtin upc barcode sku imei product
  variant id phone telephone tel mobile fax zip zipcode postal postcode street house amount price total
  quantity qty year month mm yy yyyy exp expiry expiration plz betrag commande montant pedido importe cep
`),xe=T(`
  bestell sendung rechnung telefon заказ телефон 订单 訂單 单号 电话 手机 金额 注文
  電話 郵便 주문 전화
`),we=T(`
  hide verbergen ausblenden masquer cacher ocultar nascondi скрыть 隐藏 非表示 隠す
`);var Se=80,x=1,D=2,R=4,F=8;function N(t){let e=Array.from(t.trimStart().slice(0,2*Se)).slice(0,Se).join(""),n=l=>l.replaceAll(
"İ","i").replaceAll("Σ","σ").toLowerCase(),o=n(e.replace(/[^a-zA-Z\P{ASCII}]|\s/gu,"")),s=e.replace(/(?<=[a-z])(?=[A-Z])|[\u3001-\u30ff\u3400-\u9fff\uff00-\uffef]/g,
" "),i=n(s).match(/\p{Alphabetic}+/gu)??[],a=l=>i.some(u=>l.includes(u)),r=l=>l.some(u=>o.includes(u));return(r(ge)||a(oe)||
i.slice(1).some((l,u)=>oe.includes(i[u]+l))||a(be)&&!a(Ee)?x:0)|(r(ye)||i.includes("cc")?D:0)|(a(ve)||r(xe)?R:0)|(r(we)?
F:0)}var[nt,Ae]=[13,19],ke=/^[2-68]/,W=t=>t>=nt&&t<=Ae;function L(t){let e=n=>String((n.charCodeAt(0)-(n>="०"&&n<="९"?6:0))%
16);return t.replace(/[-\s\u2010-\u2015\u2212\uff0d]/g," ").replace(/[\uff10-\uff19\u0660-\u0669\u06f0-\u06f9\u0966-\u096f]/g,
e)}function z(t){let e=L(t).replace(/[ ._]/g,"");return/^\d*$/.test(e)?e:""}function U(t){let e=L(t).trim().split(/ +/).
map(n=>n.length);return ke.test(z(t))&&/^4,(?:4,4,(?:[1-5]|4,[1-3])|6,[45])$/.test(e.join())}function _(t){for(let e of L(
t).split(/[^\d .]/)){let n=e.match(/\d+/g)??[];for(let o=1;o<=n.length;o++)for(let s=Math.max(0,o-Ae);s<o;s++){let i=n.slice(
s,o).join("");if(W(i.length)&&ke.test(i)&&st(i))return i}}}function st(t){return Array.from(t).toReversed().map((n,o)=>Number(
n)*(1+o%2)).reduce((n,o)=>n+Math.floor(o/10)+o%10,0)%10===0}var ot="(not shown)",it=3,rt=8,at=6,lt=12,Re=/[ +\u00ad\u200b\p{Cc}]/gu,ct=/^[a-z\d]{2}$/i,Te=t=>L(t).replace(Re,""),G=class{secrets;constructor(e){
let n=s=>/^[\p{Alphabetic} ]*$/u.test(s)&&!!(N(s)&x),o=s=>(s.match(/[\p{Alphabetic}\p{N}]/gu)?.length??0)>=it;this.secrets=
[...new Set(e.filter(s=>o(s)&&!n(s)).map(Te))]}blank(e,n=!1){let o=this.secrets.length>0?e.map(Te).join(""):"",s=this.secrets.
filter(l=>o.includes(l));if(s.length===0)return e;let i=e.map(L),a=i.flatMap((l,u)=>Array.from(l.replace(Re," ").matchAll(
/[^ ]/g),({index:p})=>({piece:u,index:p}))),r=e.map(l=>l.split("")),d=l=>{let{piece:u=0,index:p=0}=a[l]??{};return p>0&&
ct.test(i[u].slice(p-1,p+1))};for(let l of s){let[u,p]=[Array.from(l).length,/\d/.test(l)];for(let E=o.indexOf(l);E>=0;E=
o.indexOf(l,E+l.length)){let w=E+l.length,[y,C]=[a[E],a[w-1]],[h,M]=[!d(E)&&!d(w),y.piece===C.piece],fe=a[E-1]?.piece!==
y.piece&&a[w]?.piece!==C.piece,Q=h&&M&&!n&&(fe||!!(N(e[y.piece])&x));if(u>=rt?Q=h||p&&u>=lt:u>=at&&p&&(Q=h&&(M||fe)),!!Q){
for(let{piece:H}=y;H<=C.piece;H++)r[H].fill("",H===y.piece?y.index:0,H===C.piece?C.index+1:void 0);r[y.piece][y.index]=ot}}}
return r.map(l=>l.join(""))}isIn(e,n){if(this.secrets.length===0)return!1;let o=i=>Uint8Array.from(i.slice(1).split("%"),
a=>Number.parseInt(a,16)),s=e.replace(/(?:%[\da-f]{2})+/gi,i=>new TextDecoder().decode(o(i)));return[...new Set([e,s])].
some(i=>this.blank([i],n)[0]!==i)}};var Ne=24,ie=4,V=160,Ce=6,dt=4,Ie=7,ut=b("hidden checkbox radio submit reset button image"),ft=b("circle disc square"),Me=/\p{Alphabetic}/u;
function Oe(t){let e=t.flatMap((a,r)=>re(a)?[new ae(a,t,r)]:[]),n=[];for(let[a,r]of e.entries())r.adjoins&&r.isBox&&e[a-
1]?.isBox?n.at(-1)?.push(r):n.push([r]);let[o,s]=[new Set,[]];for(let a of n.filter(r=>r.length>1&&ht(r)))a.forEach(r=>o.
add(r.element)),s.push(a.map(r=>r.value).join(""));for(let[a,r]of e.entries()){let[d,l]=[e.slice(Math.max(0,a-ie),a),e.slice(
a+1,a+1+ie)],u=o.has(r.element)?void 0:r.secret(d,l);u!==void 0&&(o.add(r.element),s.push(u))}let i=t.filter(g).filter(a=>c(
a,"localName")==="option");return{fields:o,values:s.concat(i.flatMap(a=>_(j(a))??[]))}}function re(t){if(!g(t))return!1;
let e=c(t,"localName");return e==="input"?!ut.has(t.type):e==="textarea"||e==="select"||I(t)}var ae=class{constructor(e,n,o){
this.element=e;this.nodes=n;this.at=o;let s=f(e,"input,textarea")?e.value:void 0;this.value=f(e,"select")?"":(s??j(e)).trim(),
this.digitCount=this.value.length<=V?z(this.value).length:0,this.maxLength=Number.parseInt(m(e,"maxlength")??""),this.readWordsBefore(),
this.isDeclared=pt(e),this.said=this.readNames();let i=this.maxLength<=Ce||this.digitCount>0&&this.digitCount<=Ce;this.isBox=
f(e,"input")&&i&&!(this.said&R)}element;nodes;at;value;digitCount;maxLength;before="";adjoins=!1;isDeclared;said;isBox;secret(e,n){
if(this.isDeclared||this.said&x||this.hasHideButton())return this.value;let[o,s]=[this.digitCount,!!(this.said&R)],[i,a]=[
W(o),U(this.value)],r=({said:u,digitCount:p})=>!!(u&D||u&x&&(p===3||p===4)),d=o===3||o===4&&!this.value.startsWith("20"),
l=a||i&&[...e,...n].some(r);return l||=d&&e.some(u=>u.holdsCard()),this.said&D&&o>=Ie?l=i||!s:s&&(l=a&&_(this.value)!==void 0),
l?this.value:s?void 0:_(this.value)}holdsCard(){let e=()=>!(this.said&R)&&_(this.value)!==void 0;return W(this.digitCount)&&
(!!(this.said&D)||U(this.value)||e())}readWordsBefore(){for(let e of this.nodes.slice(Math.max(0,this.at-Ne),this.at).toReversed()){
if(this.adjoins=re(e),this.adjoins)return;let n=k(e)&&e.parentElement?.localName!=="title"?e.data.trim():"";if(Me.test(n)&&
(this.before||=n,n.length>V||!/\d/.test(n)))return}}readNames(){let{element:e}=this;if(f(e,"[type=email i],[autocomplete\
=postal-code i]"))return R;let n=c(e,"getRootNode").call(e),o=m(e,"aria-labelledby")?.split(/\s+/)??[],s=Array.from(e.labels??
[]),i=c(e,"nextElementSibling"),a=[...s.length>0?s:[Array.from(v(e)).find(l=>f(l,"label"))],...o.map(l=>c(n,"getElementB\
yId")?.call(n,l)),i&&f(i,"label:not([for]):last-child")?i:void 0],r=(l,u)=>u.split(" ").map(p=>(l&&m(l,p))??""),d=[...a.
map(l=>l?j(l):""),...r(e,"aria-label placeholder title"),...r(c(n,"host"),"label name")];return!d.some(l=>Me.test(l))&&this.
before.length<=V&&d.push(this.before),[...d,...r(e,"autocomplete name id")].reduce((l,u)=>l|N(u),0)}hasHideButton(){for(let e of this.
nodes.slice(this.at+1,this.at+1+Ne/2)){if(re(e))break;let n=g(e)?m(e,"aria-label")??m(e,"title"):e.nodeValue;if(n&&n.length<=
V&&(N(n)&(x|F))===(x|F))return!0}return!1}};function pt(t){let e=c(t,"ownerDocument").defaultView?.getComputedStyle(t)??
t.style,{passwords:n}=A();return(f(t,"[type=password i]")||ft.has(e?.getPropertyValue("-webkit-text-security")))&&n.add(
t),n.has(t)||f(t,"[autocomplete*=cc-exp i]")}function ht(t){let e=d=>{let l=f(d,"fieldset")?c(d,"firstElementChild"):null;
return l&&f(l,"legend")?j(l):f(d,"[role=group i]")&&m(d,"aria-label")||""},o=[...Array.from(v(t[0].element)).slice(0,ie).
map(e),t[0].before].reduce((d,l)=>d|N(l),0),s=t.reduce((d,l)=>d|l.said,o);if(s&x||t.some(d=>d.isDeclared))return!0;let i=t.
map(d=>d.value),a=z(i.join("")).length,r=d=>d.maxLength===1||d.digitCount===1&&m(d.element,"inputmode")!==null;return!(o&
R)&&(!!(s&D&&a>=Ie)||t.length>=dt&&a>0&&t.every(r)||U(i.join(" "))||t.every(d=>d.digitCount>2)&&_(i.join(""))!==void 0)}var $="***",B=class{fields;echoes;texts=new Map;constructor(e){let{fields:n,values:o}=Oe(e);[this.fields,this.echoes]=[n,
new G(o)];let s=e.filter(g).filter(r=>c(r,"localName")==="input");for(let r of s)this.echoes.isIn(r.value??"",!0)&&n.add(
r);let i=e.filter(k);for(let[r,d]of this.echoes.blank(i.map(l=>l.data)).entries())d!==i[r].data&&this.texts.set(i[r],d);
let a=Array.from(n).filter(r=>!f(r,"input,textarea,select"));for(let r of a.flatMap(S).filter(k))this.texts.set(r,$)}textOf(e){
return this.texts.get(e)??e.data}blank(e){return this.echoes.blank([e])[0]}isIn(e){return this.echoes.isIn(e,!1)}withhold(e,n){
let o=c(e,"localName"),s=this.fields.has(e);s&&n.get("value")&&n.set("value",$);for(let[i,a]of n)this.echoes.isIn(a,!s&&
(o==="input"||o==="option"))&&n.delete(i);return s}elements(){let e=Array.from(this.texts.keys(),n=>v(n).next().value);return[
...new Set([...this.fields,...e.filter(n=>n!==void 0)])]}};var Be="dialog,[role=dialog],[role=alertdialog]",K=`${Be},[role=menu],[role=listbox]`,De="a,button,input,select,textarea\
,[role=button]",Le=.9,mt=40,q=class{constructor(e,n){this.view=e;for(let o of n.filter(g).filter(s=>f(s,K))){let s=[o,...v(
o)];!s.some(_e)&&this.isOnScreen(o)&&s.forEach(i=>this.aroundPopups.add(i))}this.front=this.findFront()}view;aroundPopups=new Set;front;isBehind(e){
let[n]=_e(e)?v(e):[];return!n||!this.aroundPopups.has(n)||f(e,K)?!1:((c(e,"textContent")??"").trim().length>=mt||ce(e,De))&&
[e,...c(e,"children")].some(s=>this.isOnScreen(s))}isPutAway(e,n){return!f(e,Be)||c(e,"getAnimations").call(e).length>0?
!1:n.opacity==="0"||n.position==="fixed"&&le(e).width>0&&!this.isOnScreen(e)}isOnScreen(e){let{left:n,top:o,right:s,bottom:i,
width:a}=le(e);return a>0&&this.view.getComputedStyle(e).visibility==="visible"&&s>0&&i>0&&n<this.view.innerWidth&&o<this.
view.innerHeight}findFront(){let{document:e,innerWidth:n,innerHeight:o}=this.view,s=h=>c(e,"elementsFromPoint")?.call(e,
h,o/2)??[],i=([h])=>h&&[h,...v(h)].find(M=>this.view.getComputedStyle(M).position==="fixed"),a=s(n/2),r=i(a);if(!r||!ce(
r,De)||ce(r,`${K},main,nav`)||[r,...v(r)].some(h=>f(h,`${K},main`)))return;let d=(h,M)=>c(h,"contains").call(h,M),l=h=>!d(
r,h)&&!d(h,r)&&!!c(h,"textContent")?.trim(),u=i(s(1)),{width:p=0,height:E=0}=u?le(u):{},w=p>=Le*n&&E>=Le*o,y=h=>(h&&c(h,
"innerText")?.length)??0;return a.some(l)||w&&2*y(r)<y(c(e,"body"))?{element:r,isModal:w}:void 0}};function _e(t){return m(
t,"aria-hidden")==="true"||m(t,"inert")!==null}function le(t){return c(t,"getBoundingClientRect").call(t)}function ce(t,e){
return c(t,"querySelector").call(t,e)!==null}var gt=/^(?:hidden|d-none|(?:(?:sm|md|lg|xl|2xl|xxl):|d-(?:sm|md|lg|xl|2xl|xxl)-)(?:hidden|none))$/,bt=b("submit reset b\
utton image");function X(t,e){t.set("style",`${t.get("style")??""};${e}`)}function He(t,e){if(e==="none")return X(t,"dis\
play:none");/none|hidden/i.test(t.get("style")??"")&&X(t,`display:${e};visibility:visible`),t.get("hidden")?.toLowerCase()!==
"until-found"&&t.delete("hidden"),t.delete("popover");let n=t.get("class");n&&/none|hidden/.test(n)&&t.set("class",n.replace(
/\S+/g,o=>gt.test(o)?"":o))}function Pe(t,e,n){let o=(r,d)=>d?n.set(r,""):n.delete(r);if(e==="template"&&n.delete("shado\
wrootmode"),e==="option"&&o("selected",t.selected),e==="dialog"&&f(t,":is(:modal)")&&n.set("aria-modal","true"),e!=="inp\
ut"&&e!=="textarea"&&e!=="select")return;let s=t,i=s.type==="checkbox"||s.type==="radio",a=()=>!i&&s.value!==""||f(s,":i\
s(:user-invalid)");s.willValidate&&!s.validity.valid&&a()&&n.set("aria-invalid","true").set("data-pagelens-message",s.validationMessage),
!(e!=="input"||bt.has(s.type))&&(i?(o("checked",s.checked),s.indeterminate&&n.set("aria-checked","mixed")):s.type==="hid\
den"?n.delete("value"):s.type==="file"?n.set("value",Array.from(s.files??[],r=>r.name).join(", ")):n.set("value",s.value))}var Et="http://www.w3.org/1999/xhtml",yt=b("area base basefont bgsound br col embed frame hr img input keygen link meta \
param source track wbr"),vt=b("iframe noembed noframes style template"),xt=b("base head link meta noscript script style \
template title"),wt=b("listing pre textarea"),je=b("address article aside blockquote center dd details dialog dir div dl\
 dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search s\
ection summary table ul"),St=b("block flex grid"),At=/^(?:id|for|aria-(?:labelledby|describedby|errormessage|controls|owns))$/,
Y=class{constructor(e,n){this.document=e;this.settings=n;let o=S(e);this.view=c(e,"defaultView"),this.layers=this.view&&
new q(this.view,o),this.secrets=new B(o)}document;settings;secrets;parts=[];reveals=new Map;shadowRoots=new Map;view;layers;write(){
let e=c(this.document,"body"),o=[{children:(this.settings.frame?e?[e]:[]:c(this.document,"childNodes")).values(),tag:"",
tagAt:0,visibility:"visible"}];for(let s=o.at(-1);s;s=o.at(-1)){let i=s.children.next();i.done?(s.tag&&!yt.has(s.tag)&&this.
parts.push(`</${s.tag}>`,s.after??""),o.pop()):g(i.value)?o.push(this.open(i.value,s)):k(i.value)&&s.visibility!=="partl\
y"&&this.parts.push(de(this.secrets.textOf(i.value)))}return(this.settings.frame?"":"<!doctype html>")+this.parts.join("")}open(e,n){
let o=c(e,"localName"),s=Array.from(c(e,"attributes")).filter(l=>!l.name.startsWith("data-pagelens")),i=new Map(s.map(l=>[
l.name,l.value])),a=[],r={...n,tag:this.tagFor(o),after:void 0};if(c(e,"namespaceURI")===Et&&Pe(e,o,i),this.view&&!xt.has(
o)&&this.recordLook(e,i,a,r),this.view&&o==="html"&&a.push("live"),this.recordRoot(e,i),this.secrets.withhold(e,i)&&a.push(
"secret"),a.length>0&&i.set("data-pagelens",a.join(" ")),this.settings.refs){let l=!r.isClosed&&(te(e)||pe(e)||a.includes(
"clickable")),u=se(e,l);u&&i.set(O,u),r.isClosed||=I(e)}if(o==="iframe"&&!r.isClosed&&(r.after=this.settings.contentOf?.(
e)),n.paragraph&&(je.has(r.tag)||r.after)&&(this.parts[n.paragraph.tagAt]=n.paragraph.tag="div"),r.tagAt=this.parts.length+
1,r.tag){let l=Array.from(i,([u,p])=>` ${u}="${de(p)}"`).join("");this.parts.push("<",r.tag,l,wt.has(r.tag)?`>
`:">")}let d=this.rawContent(e,o,a.includes("secret"));return d&&this.parts.push(d),r.children=(d===void 0?P(e):[]).values(),
r.tag==="p"&&(r.paragraph=r),r}tagFor(e){return e==="body"&&this.settings.frame?"div":e==="xmp"||e==="plaintext"?"pre":e}recordLook(e,n,o,s){
let[i,a,{refs:r}]=[this.view,this.layers,this.settings],[d,l]=[i.getComputedStyle(e),s.visibility];l!=="hidden"&&(s.visibility=
this.visibility(i,e,d));let u=a.isBehind(e);u&&n.set("inert","").delete("aria-hidden");let p=d.display==="none"||s.visibility===
"hidden"&&l!=="hidden"||a.isPutAway(e,d)||r&&(n.has("inert")&&!u||ne(e));if(He(n,p?"none":d.display),s.isClosed||=p,s.tag===
"slot"&&!p&&(s.tag=""),a.front?.element===e&&o.push("front",a.front.isModal?"modal":""),!r||s.isClosed)return;St.has(d.display)&&
!je.has(s.tag)&&X(n,"display:block");let E=d.cursor==="pointer"&&d.pointerEvents!=="none",w=te(e)||f(e,"label");E&&!s.takesClicks&&
!w&&o.push("clickable"),s.takesClicks||=E||w}recordRoot(e,n){let{frame:o=""}=this.settings;if(Array.from(n.keys()).some(
s=>At.test(s))){let s=c(e,"getRootNode").call(e);s!==this.document&&!this.shadowRoots.has(s)&&this.shadowRoots.set(s,this.
shadowRoots.size);let i=`${o}${s===this.document?"":`s${this.shadowRoots.get(s)}`}`;i&&n.set("data-pagelens-root",i)}for(let s of o?
["href","src"]:[]){let i=c(e,s);n.has(s)&&typeof i=="string"&&n.set(s,ue(i))}}rawContent(e,n,o){if(vt.has(n)||n==="noscr\
ipt"&&this.view)return"";if(n==="select"&&o)return`<option>${$}`;if(n==="textarea"){let{value:a=""}=e;return o?a&&$:de(this.
secrets.blank(a))}if(n!=="script")return;let s=e.getAttribute("type")??"",i=()=>this.secrets.blank(e.textContent??"");return/json/i.
test(s)?i().replaceAll("<","\\u003c"):/^math\/tex/i.test(s)?i().replace(/<(?=[!/])/g,"< "):""}visibility(e,n,o){return o.
visibility!=="hidden"&&o.visibility!=="collapse"?"visible":(this.reveals.has(n)||this.findRevealed(e,n),this.reveals.get(
n)?"partly":"hidden")}findRevealed(e,n){let o=[[n,void 0]];for(let[s]of o){this.reveals.set(s,!1);for(let i of P(s))g(i)&&
(e.getComputedStyle(i).visibility==="visible"?this.reveals.set(s,!0):o.push([i,s]))}for(let[s,i]of o.toReversed())i&&this.
reveals.get(s)&&this.reveals.set(i,!0)}};function ue(t){return t.replace(/^(https?:\/\/)[^/]*@/,"$1")}function de(t){return t.
replace(/[&<"]/g,e=>e==="&"?"&amp;":e==="<"?"&lt;":"&quot;")}function $e(t,e){let n=e?.refs===!0,o=0,s=({contentDocument:i})=>i?Z(i,{refs:n,frame:`f${++o}`,contentOf:s}).html:"";return Z(
t,{refs:n,contentOf:e?.frames?s:void 0})}function Fe(t){return new B(S(t)).elements()}function Z(t,e){e.refs&&me();let n=new Y(
t,e),[o="",s=""]=ue(c(t,"URL")).split(/(?=[?#])(.*)/s),i=n.secrets.isIn(s)?o:o+s;return{html:n.write(),url:/^(?:https?|file):/.
test(i)?i:null}}function kt({refs:t,nextRef:e,frame:n,children:o}){let s=A();return s.nextRef=Math.max(s.nextRef,e),{...Z(document,{refs:t,
frame:n,contentOf:a=>o.includes(a)?`<!--frame ${o.indexOf(a)}-->`:""}),nextRef:s.nextRef}}return Ke(Tt);})();
return pagelens})()
