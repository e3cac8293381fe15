// Generated from js/page by `node scripts/page-script.mjs`. Do not edit.
/* oxlint-disable */
(() => {"use strict";var pagelens=(()=>{var te=Object.defineProperty;var Ge=Object.getOwnPropertyDescriptor;var Ve=Object.getOwnPropertyNames;var Ke=Object.prototype.hasOwnProperty;var qe=(t,e)=>{for(var n in e)te(t,n,{get:e[n],enumerable:!0})},Xe=(t,e,n,o)=>{if(e&&typeof e=="object"||typeof e=="func\
tion")for(let s of Ve(e))!Ke.call(t,s)&&s!==n&&te(t,s,{get:()=>e[s],enumerable:!(o=Ge(e,s))||o.enumerable});return t};var Ye=t=>Xe(te({},"__esModule",{value:!0}),t);var Dt={};qe(Dt,{elementOf:()=>ne,pin:()=>be,readFrame:()=>Ot,secretElements:()=>Fe,snapshot:()=>We});var Ze=Symbol.for("pagelens.memory.1");function k(){let t=globalThis;return t[Ze]??={nextRef:1,refs:new WeakMap,elements:new Map,
passwords:new WeakSet}}var Qe=new Set([3,4]),E=t=>new Set(t.split(" ")),Je=E("script style template noscript textarea");function c(t,e){return Reflect.
get(Object.getPrototypeOf(t),e,t)}function b(t,e){return c(t,"getAttribute").call(t,e)}function u(t,e){return c(t,"match\
es").call(t,e)}function m(t){return c(t,"nodeType")===1}function R(t){return Qe.has(c(t,"nodeType"))}function $(t){if(!m(
t))return c(t,"childNodes");let e=c(t,"localName")==="slot"?t.assignedNodes?.():void 0;return e?.length?e:c(c(t,"shadowR\
oot")??t,"childNodes")}function*v(t){let e=n=>c(n,"parentElement")??c(n,"parentNode")?.host;for(let n=e(t);n&&m(n);n=e(n))
yield n}function S(t){let[e,n]=[[],[$(t).values()]];for(let o=n.at(-1);o;o=n.at(-1)){let s=o.next();s.done?n.pop():(e.push(
s.value),m(s.value)&&!Je.has(c(s.value,"localName"))&&n.push($(s.value).values()))}return e}function D(t){return S(t).filter(
R).map(e=>e.data).join("")}function _(t){return!/^(?:false|inherit)$/i.test(b(t,"contenteditable")??"false")}var B="data-pagelens-ref",et="a:is([href],:not([name])),button,input:not([type=hidden i]),select,textarea,summary,iframe\
,canvas",tt=E("button link tab menuitem option treeitem checkbox radio switch menuitemcheckbox menuitemradio textbox sea\
rchbox combobox slider spinbutton listbox"),nt=":is(td,th,tr,[role=gridcell],[role=columnheader],[role=row]):is([aria-se\
lected],[aria-sort],[aria-expanded],[tabindex])",st=999;function ne(t){let e=k().elements.get(t)?.deref();return e&&c(e,
"isConnected")&&c(e,"ownerDocument").defaultView?e:void 0}function se(t){let e=(b(t,"role")??"").toLowerCase().split(" ");
return u(t,et)||e.some(n=>tt.has(n))||_(t)}function ge(t){let e=c(t,"localName")==="label"?t.control:null;return u(t,`${nt}\
,[onclick]`)||e!==null&&oe(e)}function oe(t){let e=c(t,"ownerDocument").defaultView;if(!e||!u(t,"input:is([type=checkbox\
 i],[type=radio i],[type=file i])"))return!1;let n=r=>r.width<=1||r.height<=1||r.right+e.scrollX<-st,o=e.getComputedStyle(
t),s=n(t.getBoundingClientRect())||o.visibility!=="visible"||o.pointerEvents==="none"||o.clip.startsWith("rect")||Number(
o.zIndex)<0,i=Array.from(t.labels??[]);return s&&i.some(r=>!n(r.getBoundingClientRect()))}function ie(t,e){let n=k(),o=n.
refs.get(t);return!o&&e&&(o=`e${n.nextRef++}`,n.refs.set(t,o),n.elements.set(o,new WeakRef(t))),b(t,B)!==(o??null)&&(o?c(
t,"setAttribute").call(t,B,o):c(t,"removeAttribute").call(t,B)),o}function be(t){let e=ne(t);if(!e)return!1;let n=S(c(e,
"ownerDocument")).filter(m);for(let o of[e,...n.filter(s=>b(s,B)===t)])ie(o,!1);return!0}function Ee(){let{elements:t}=k();
for(let[e,n]of t)n.deref()||t.delete(e)}var T=t=>t.trim().split(/\s+/),ye=T(`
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
`),re=T(`
  pw pwd pin csc cvn cvd otp totp mfa ssn cardno ccno senha heslo parola parolă
`),ve=T(`
  secret token pass pan clave
`),xe=T(`
  name question type limit count santa boarding season day size palabra palabras
`),we=T(`
  card karte carte carta tarjeta cartão cartao kaart kort kart карт بطاقة 卡 カード 카드
`),Se=T(`
  order invoice tracking parcel reference ref booking ticket serial isbn ean gtin upc barcode sku imei product
  variant id phone telephone tel mobile fax zip zipcode postal postcode street house amount price total
  quantity qty year month mm yy yyyy exp expiry expiration plz betrag commande montant pedido importe cep
`),Ae=T(`
  bestell sendung rechnung telefon заказ телефон 订单 訂單 单号 电话 手机 金额 注文
  電話 郵便 주문 전화
`),ke=T(`
  hide verbergen ausblenden masquer cacher ocultar nascondi скрыть 隐藏 非表示 隠す
`);var Re=80,x=1,N=2,C=4,U=8;function A(t){let e=Array.from(t.trimStart().slice(0,2*Re)).slice(0,Re).join(""),n=l=>l.replaceAll(
"İ","i").replaceAll("Σ","σ").toLowerCase(),o=n(e.replace(/[^a-zA-Z\P{ASCII}]|\s/gu,"")),s=e.replace(/(?<=[a-z])(?=[A-Z])|[\u3001-\u30ff\u3400-\u9fff\uff00-\uffef]/g,
" "),i=n(s).match(/\p{Alphabetic}+/gu)??[],r=l=>i.some(p=>l.includes(p)),a=l=>l.some(p=>o.includes(p));return(a(ye)||r(re)||
i.slice(1).some((l,p)=>re.includes(i[p]+l))||r(ve)&&!r(xe)?x:0)|(a(we)||i.includes("cc")?N:0)|(r(Se)||a(Ae)?C:0)|(a(ke)?
U:0)}var[it,Te]=[13,19],Ne=/^[2-68]/,M=t=>t>=it&&t<=Te;function L(t){let e=n=>String((n.charCodeAt(0)-(n>="०"&&n<="९"?6:0))%
16);return t.replace(/[-\s\u2010-\u2015\u2212\uff0d]/g," ").replace(/[\uff10-\uff19\u0660-\u0669\u06f0-\u06f9\u0966-\u096f]/g,
e)}function W(t){let e=L(t).replace(/[ ._]/g,"");return/^\d*$/.test(e)?e:""}function G(t){let e=L(t).trim().split(/ +/).
map(n=>n.length);return Ne.test(W(t))&&/^4,(?:4,4,(?:[1-5]|4,[1-3])|6,[45])$/.test(e.join())}function H(t){for(let e of L(
t).split(/[^\d .]/)){let n=e.match(/\d+/g)??[];for(let o=1;o<=n.length;o++)for(let s=Math.max(0,o-Te);s<o;s++){let i=n.slice(
s,o).join("");if(M(i.length)&&Ne.test(i)&&rt(i))return i}}}function rt(t){return Array.from(t).toReversed().map((n,o)=>Number(
n)*(1+o%2)).reduce((n,o)=>n+Math.floor(o/10)+o%10,0)%10===0}var at="(not shown)",lt=3,ct=8,dt=6,ut=12,ft=40,Ce=/[ +\u00ad\u200b\p{Cc}]/gu,pt=/^[a-z\d]{2}$/i,Me=t=>L(t).replace(Ce,"");
function ht(t){let e=L(t).replace(/\D/g,""),n=M(e.length)&&!/\p{Alphabetic}/u.test(t)?e.match(/.{1,4}/g):null;return[Me(
t),...n?["",".","•"].map(o=>n.join(o)):[]]}var V=class{secrets;constructor(e){let n=i=>i==="password"||!/^\p{Lowercase}/u.
test(i),o=i=>/^[\p{Alphabetic} ]*$/u.test(i)&&n(i)&&!!(A(i)&x),s=i=>(i.match(/[\p{Alphabetic}\p{N}]/gu)?.length??0)>=lt;
this.secrets=[...new Set(e.filter(i=>s(i)&&!o(i)).flatMap(ht))]}blank(e,n=!1){let o=this.secrets.length>0?e.map(Me).join(
""):"",s=this.secrets.filter(l=>o.includes(l));if(s.length===0)return e;let i=e.map(L),r=i.flatMap((l,p)=>Array.from(l.replace(
Ce," ").matchAll(/[^ ]/g),({index:f})=>({piece:p,index:f}))),a=e.map(l=>l.split("")),d=l=>{let{piece:p=0,index:f=0}=r[l]??
{};return f>0&&pt.test(i[p].slice(f-1,f+1))};for(let l of s){let[p,f]=[Array.from(l).length,/\d/.test(l)];for(let g=o.indexOf(
l);g>=0;g=o.indexOf(l,g+l.length)){let w=g+l.length,[y,I]=[r[g],r[w-1]],[h,O]=[!d(g)&&!d(w),y.piece===I.piece],he=r[g-1]?.
piece!==y.piece&&r[w]?.piece!==I.piece,me=e[y.piece],ze=(A(me)|A(me.slice(Math.max(y.index-ft,0),y.index)))&x,ee=h&&O&&!n&&
(he||!!ze);if(p>=ct?ee=h||f&&p>=ut:p>=dt&&f&&(ee=h&&(O||he)),!!ee){for(let{piece:j}=y;j<=I.piece;j++){let Ue=j===y.piece?
y.index:0;a[j].fill("",Ue,j===I.piece?I.index+1:void 0)}a[y.piece][y.index]=at}}}return a.map(l=>l.join(""))}isIn(e,n){if(this.
secrets.length===0)return!1;let o=i=>Uint8Array.from(i.slice(1).split("%"),r=>Number.parseInt(r,16)),s=e.replace(/(?:%[\da-f]{2})+/gi,
i=>new TextDecoder().decode(o(i)));return[...new Set([e,s])].some(i=>this.blank([i],n)[0]!==i)}};var ae=24,q=4,K=160,mt=40,Le=6,gt=4,Ie=7,bt=E("hidden checkbox radio submit reset button image"),Et=E("circle disc squar\
e"),le=/\p{Alphabetic}/u;function Oe(t){let e=t.flatMap((i,r)=>F(i)?[new ce(i,t,r)]:[]),n=[];for(let[i,r]of e.entries())
r.adjoins&&r.isBox&&e[i-1]?.isBox?n.at(-1)?.push(r):n.push([r]);let[o,s]=[new Set,[]];for(let i of n.filter(r=>r.length>
1&&wt(r)))i.forEach(r=>o.add(r.element)),s.push(i.map(r=>r.value).join(""));for(let[i,r]of e.entries()){let[a,d]=[e.slice(
Math.max(0,i-q),i),e.slice(i+1,i+1+q)],l=o.has(r.element)?void 0:r.secret(a,d);l!==void 0&&(o.add(r.element),s.push(l))}
return{fields:o,values:s.concat(t.filter(m).flatMap(i=>yt(i)??[]))}}function yt(t){if(c(t,"localName")==="option")return H(
D(t));if(!u(t,"input[type=hidden i]"))return;let{name:e,value:n}=t;return M(W(n).length)&&(A(e)&(N|x))===(N|x)?n:void 0}
var vt=":is([role=textbox i], [role=searchbox i], [role=combobox i]):not(:has(input))";function F(t){if(!m(t))return!1;let e=c(
t,"localName");return e==="input"?!bt.has(t.type):e==="textarea"||e==="select"||_(t)||u(t,vt)}var ce=class{constructor(e,n,o){
this.element=e;this.nodes=n;this.at=o;let s=u(e,"input,textarea")?e.value:void 0;this.value=u(e,"select")?"":(s??D(e)).trim(),
this.digitCount=this.value.length<=K?W(this.value).length:0,this.maxLength=Number.parseInt(b(e,"maxlength")??""),this.readWordsBefore(),
this.isDeclared=xt(e),this.said=this.readNames();let i=this.maxLength<=Le||this.digitCount>0&&this.digitCount<=Le;this.isBox=
u(e,"input")&&i&&!(this.said&C)}element;nodes;at;value;digitCount;maxLength;before="";followsOther=!1;adjoins=!1;isDeclared;said;isBox;secret(e,n){
if(this.isDeclared||this.said&x||this.hasHideButton())return this.value;let[o,s]=[this.digitCount,!!(this.said&C)],[i,r]=[
M(o),G(this.value)],a=({said:p,digitCount:f})=>!!(p&N||p&x&&(f===3||f===4)),d=o===3||o===4&&!this.value.startsWith("20"),
l=r||i&&[...e,...n].some(a);return l||=d&&e.some(p=>p.holdsCard()),this.said&N&&o>=Ie?l=i||!s:s&&(l=r&&H(this.value)!==void 0),
l?this.value:s?void 0:H(this.value)}holdsCard(){let e=()=>!(this.said&C)&&H(this.value)!==void 0;return M(this.digitCount)&&
(!!(this.said&N)||G(this.value)||e())}readWordsBefore(){for(let e of this.nodes.slice(Math.max(0,this.at-ae),this.at).toReversed()){
if(this.adjoins=F(e),this.adjoins)return;let n=R(e)&&e.parentElement?.localName!=="title"?e.data.trim():"";if(!le.test(n))
continue;let o=Array.from(v(e)).slice(0,2);if(this.before||(this.followsOther=o.some(s=>u(s,"h1,h2,h3,h4,h5,h6,a,button"))),
this.before||=n,n.length>K||!/\d/.test(n))return}}readNames(){let{element:e}=this;if(u(e,"[type=email i],[autocomplete=p\
ostal-code i]"))return C;let n=c(e,"getRootNode").call(e),o=b(e,"aria-labelledby")?.split(/\s+/)??[],s=Array.from(e.labels??
[]),i=c(e,"nextElementSibling"),r=[...s.length>0?s:[Array.from(v(e)).find(f=>u(f,"label"))],...o.map(f=>c(n,"getElementB\
yId")?.call(n,f)),i&&u(i,"label:not([for]):last-child")?i:void 0],a=(f,g)=>g.split(" ").map(w=>(f&&b(f,w))??""),d=[...r.
map(f=>f?D(f):""),...a(e,"aria-label"),...a(c(n,"host"),"label name")],l=a(e,"placeholder title");return le.test(d.join(
""))||d.push(...this.untiedLabels(le.test(l.join("")))),[...d,...l,...a(e,"autocomplete name id")].reduce((f,g)=>f|A(g),
0)}untiedLabels(e){let o=this.nodes.slice(Math.max(0,this.at-ae),this.at).findLast(a=>F(a)||m(a)&&u(a,"label")),s=Array.
from(v(this.element)).slice(0,q),i=o&&!F(o)&&s.some(a=>a===o.parentElement);return[this.before.length<=(e?mt:K)&&!(e&&this.
followsOther)?this.before:"",i?D(o):""]}hasHideButton(){for(let e of this.nodes.slice(this.at+1,this.at+1+ae/2)){if(F(e))
break;let n=m(e)?b(e,"aria-label")??b(e,"title"):e.nodeValue;if(n&&n.length<=K&&(A(n)&(x|U))===(x|U))return!0}return!1}};
function xt(t){let e=c(t,"ownerDocument").defaultView?.getComputedStyle(t)??t.style,{passwords:n}=k();return(u(t,"[type=\
password i]")||Et.has(e?.getPropertyValue("-webkit-text-security")))&&n.add(t),n.has(t)||u(t,"input[autocomplete*=cc-exp\
 i]")}function wt(t){let e=d=>{let l=u(d,"fieldset")?c(d,"firstElementChild"):null;return l&&u(l,"legend")?D(l):u(d,"[ro\
le=group i]")&&b(d,"aria-label")||""},o=[...Array.from(v(t[0].element)).slice(0,q).map(e),t[0].before].reduce((d,l)=>d|A(
l),0),s=t.reduce((d,l)=>d|l.said,o);if(s&x||t.some(d=>d.isDeclared))return!0;let i=t.map(d=>d.value),r=W(i.join("")).length,
a=d=>d.maxLength===1||d.digitCount===1&&b(d.element,"inputmode")!==null;return!(o&C)&&(!!(s&N&&r>=Ie)||t.length>=gt&&r>0&&
t.every(a)||G(i.join(" "))||t.every(d=>d.digitCount>2)&&H(i.join(""))!==void 0)}var z="***",P=class{fields;echoes;texts=new Map;constructor(e){let{fields:n,values:o}=Oe(e);[this.fields,this.echoes]=[n,
new V(o)];let s=e.filter(m).filter(a=>c(a,"localName")==="input");for(let a of s)this.echoes.isIn(a.value??"",!0)&&n.add(
a);let i=e.filter(R);for(let[a,d]of this.echoes.blank(i.map(l=>l.data)).entries())d!==i[a].data&&this.texts.set(i[a],d);
let r=Array.from(n).filter(a=>!u(a,"input,textarea,select"));for(let a of r.flatMap(S).filter(R))this.texts.set(a,z)}textOf(e){
return this.texts.get(e)??e.data}blank(e){return this.echoes.blank([e])[0]}isIn(e){return this.echoes.isIn(e,!1)}withhold(e,n){
let o=c(e,"localName"),s=this.fields.has(e);s&&n.get("value")&&n.set("value",z);for(let[i,r]of n)this.echoes.isIn(r,!s&&
(o==="input"||o==="option"))&&n.delete(i);return s}elements(){let e=Array.from(this.texts.keys(),n=>v(n).next().value);return[
...new Set([...this.fields,...e.filter(n=>n!==void 0)])]}};var He="dialog,[role=dialog],[role=alertdialog]",X=`${He},[role=menu],[role=listbox]`,De="a,button,input,select,textarea\
,[role=button]",_e=.9,St=40,Y=class{constructor(e,n){this.view=e;for(let o of n.filter(m).filter(s=>u(s,X))){let s=[o,...v(
o)];!s.some(Be)&&this.isOnScreen(o)&&s.forEach(i=>this.aroundPopups.add(i))}this.front=this.findFront()}view;aroundPopups=new Set;front;isBehind(e){
let[n]=Be(e)?v(e):[];return!n||!this.aroundPopups.has(n)||u(e,X)?!1:((c(e,"textContent")??"").trim().length>=St||ue(e,De))&&
[e,...c(e,"children")].some(s=>this.isOnScreen(s))}isPutAway(e,n){return!u(e,He)||c(e,"getAnimations").call(e).length>0?
!1:n.opacity==="0"||n.position==="fixed"&&de(e).width>0&&!this.isOnScreen(e)}isOnScreen(e){let{left:n,top:o,right:s,bottom:i,
width:r}=de(e);return r>0&&this.view.getComputedStyle(e).visibility==="visible"&&s>0&&i>0&&n<this.view.innerWidth&&o<this.
view.innerHeight}findFront(){let{document:e,innerWidth:n,innerHeight:o}=this.view,s=h=>c(e,"elementsFromPoint")?.call(e,
h,o/2)??[],i=([h])=>h&&[h,...v(h)].find(O=>this.view.getComputedStyle(O).position==="fixed"),r=s(n/2),a=i(r);if(!a||!ue(
a,De)||ue(a,`${X},main,nav`)||[a,...v(a)].some(h=>u(h,`${X},main`)))return;let d=(h,O)=>c(h,"contains").call(h,O),l=h=>!d(
a,h)&&!d(h,a)&&!!c(h,"textContent")?.trim(),p=i(s(1)),{width:f=0,height:g=0}=p?de(p):{},w=f>=_e*n&&g>=_e*o,y=h=>(h&&c(h,
"innerText")?.length)??0;return r.some(l)||w&&2*y(a)<y(c(e,"body"))?{element:a,isModal:w}:void 0}};function Be(t){return b(
t,"aria-hidden")==="true"||b(t,"inert")!==null}function de(t){return c(t,"getBoundingClientRect").call(t)}function ue(t,e){
return c(t,"querySelector").call(t,e)!==null}var At=/^(?:hidden|d-none|(?:(?:sm|md|lg|xl|2xl|xxl):|d-(?:sm|md|lg|xl|2xl|xxl)-)(?:hidden|none))$/,kt=E("submit reset b\
utton image");function Z(t,e){t.set("style",`${t.get("style")??""};${e}`)}function Pe(t,e){if(e==="none")return Z(t,"dis\
play:none");/none|hidden/i.test(t.get("style")??"")&&Z(t,`display:${e};visibility:visible`),t.get("hidden")?.toLowerCase()!==
"until-found"&&t.delete("hidden"),t.delete("popover");let n=t.get("class");n&&/none|hidden/.test(n)&&t.set("class",n.replace(
/\S+/g,o=>At.test(o)?"":o))}function je(t,e,n){let o=(a,d)=>d?n.set(a,""):n.delete(a);if(e==="template"&&n.delete("shado\
wrootmode"),e==="option"&&o("selected",t.selected),e==="dialog"&&u(t,":is(:modal)")&&n.set("aria-modal","true"),e!=="inp\
ut"&&e!=="textarea"&&e!=="select")return;let s=t,i=s.type==="checkbox"||s.type==="radio",r=()=>!i&&s.value!==""||u(s,":i\
s(:user-invalid)");s.willValidate&&!s.validity.valid&&r()&&n.set("aria-invalid","true").set("data-pagelens-message",s.validationMessage),
!(e!=="input"||kt.has(s.type))&&(i?(o("checked",s.checked),s.indeterminate&&n.set("aria-checked","mixed")):s.type==="hid\
den"?n.delete("value"):s.files?n.set("value",Array.from(s.files,a=>a.name).join(", ")):n.set("value",s.value))}var Rt="http://www.w3.org/1999/xhtml",Tt=E("area base basefont bgsound br col embed frame hr img input keygen link meta \
param source track wbr"),Nt=E("iframe noembed noframes style template"),Ct=E("base head link meta noscript script style \
template title"),Mt=E("listing pre textarea"),$e=E("address article aside blockquote center dd details dialog dir div dl\
 dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search s\
ection summary table ul"),Lt=E("block flex grid"),It=/^(?:id|for|aria-(?:labelledby|describedby|errormessage|controls|owns))$/,
Q=class{constructor(e,n){this.document=e;this.settings=n;let o=S(e);this.view=c(e,"defaultView"),this.layers=this.view&&
new Y(this.view,o),this.secrets=new P(o)}document;settings;secrets;parts=[];reveals=new Map;shadowRoots=new Map;view;layers;write(){
let e=c(this.document,"body"),o=[{children:(this.settings.frame?e?[e]:[]:c(this.document,"childNodes")).values(),tag:"",
tagAt:0,visibility:"visible"}];for(let s=o.at(-1);s;s=o.at(-1)){let i=s.children.next();i.done?(s.tag&&!Tt.has(s.tag)&&this.
parts.push(`</${s.tag}>`,s.after??""),o.pop()):m(i.value)?o.push(this.open(i.value,s)):R(i.value)&&s.visibility!=="partl\
y"&&this.parts.push(fe(this.secrets.textOf(i.value)))}return(this.settings.frame?"":"<!doctype html>")+this.parts.join("")}open(e,n){
let o=c(e,"localName"),s=Array.from(c(e,"attributes")).filter(l=>!l.name.startsWith("data-pagelens")),i=new Map(s.map(l=>[
l.name,l.value])),r=[],a={...n,tag:this.tagFor(o),after:void 0};if(c(e,"namespaceURI")===Rt&&je(e,o,i),this.view&&!Ct.has(
o)&&this.recordLook(e,i,r,a),this.view&&o==="html"&&r.push("live"),this.recordRoot(e,i),this.secrets.withhold(e,i)&&r.push(
"secret"),r.length>0&&i.set("data-pagelens",r.join(" ")),this.settings.refs){let l=!a.isClosed&&(se(e)||ge(e)||r.includes(
"clickable")),p=ie(e,l);p&&i.set(B,p),a.isClosed||=_(e)}if(o==="iframe"&&!a.isClosed&&(a.after=this.settings.contentOf?.(
e)),n.paragraph&&($e.has(a.tag)||a.after)&&(this.parts[n.paragraph.tagAt]=n.paragraph.tag="div"),a.tagAt=this.parts.length+
1,a.tag){let l=Array.from(i,([p,f])=>` ${p}="${fe(f)}"`).join("");this.parts.push("<",a.tag,l,Mt.has(a.tag)?`>
`:">")}let d=this.rawContent(e,o,r.includes("secret"));return d&&this.parts.push(d),a.children=(d===void 0?$(e):[]).values(),
a.tag==="p"&&(a.paragraph=a),a}tagFor(e){return e==="body"&&this.settings.frame?"div":e==="xmp"||e==="plaintext"?"pre":e}recordLook(e,n,o,s){
let[i,r,{refs:a}]=[this.view,this.layers,this.settings],[d,l]=[i.getComputedStyle(e),s.visibility];l!=="hidden"&&(s.visibility=
this.visibility(i,e,d));let p=r.isBehind(e);p&&n.set("inert","").delete("aria-hidden");let f=d.display==="none"||s.visibility===
"hidden"&&l!=="hidden"||r.isPutAway(e,d)||a&&(n.has("inert")&&!p||oe(e));if(Pe(n,f?"none":d.display),s.isClosed||=f,s.tag===
"slot"&&!f&&(s.tag=""),r.front?.element===e&&o.push("front",r.front.isModal?"modal":""),!a||s.isClosed)return;Lt.has(d.display)&&
!$e.has(s.tag)&&Z(n,"display:block");let g=d.cursor==="pointer"&&d.pointerEvents!=="none",w=se(e)||u(e,"label");g&&!s.takesClicks&&
!w&&o.push("clickable"),s.takesClicks||=g||w}recordRoot(e,n){let{frame:o=""}=this.settings;if(Array.from(n.keys()).some(
s=>It.test(s))){let s=c(e,"getRootNode").call(e);s!==this.document&&!this.shadowRoots.has(s)&&this.shadowRoots.set(s,this.
shadowRoots.size);let i=`${o}${s===this.document?"":`s${this.shadowRoots.get(s)}`}`;i&&n.set("data-pagelens-root",i)}for(let s of o?
["href","src"]:[]){let i=c(e,s);n.has(s)&&typeof i=="string"&&n.set(s,pe(i))}}rawContent(e,n,o){if(Nt.has(n)||n==="noscr\
ipt"&&this.view)return"";if(n==="select"&&o)return`<option>${z}`;if(n==="textarea"){let{value:r=""}=e;return o?r&&z:fe(this.
secrets.blank(r))}if(n!=="script")return;let s=e.getAttribute("type")??"",i=()=>this.secrets.blank(e.textContent??"");return/json/i.
test(s)?i().replaceAll("<","\\u003c"):/^math\/tex/i.test(s)?i().replace(/<(?=[!/])/g,"< "):""}visibility(e,n,o){return o.
visibility!=="hidden"&&o.visibility!=="collapse"?"visible":(this.reveals.has(n)||this.findRevealed(e,n),this.reveals.get(
n)?"partly":"hidden")}findRevealed(e,n){let o=[[n,void 0]];for(let[s]of o){this.reveals.set(s,!1);for(let i of $(s))m(i)&&
(e.getComputedStyle(i).visibility==="visible"?this.reveals.set(s,!0):o.push([i,s]))}for(let[s,i]of o.toReversed())i&&this.
reveals.get(s)&&this.reveals.set(i,!0)}};function pe(t){return t.replace(/^(https?:\/\/)[^/]*@/,"$1")}function fe(t){return t.
replace(/[&<"]/g,e=>e==="&"?"&amp;":e==="<"?"&lt;":"&quot;")}function We(t,e){let n=e?.refs===!0,o=0,s=({contentDocument:i})=>i?J(i,{refs:n,frame:`f${++o}`,contentOf:s}).html:"";return J(
t,{refs:n,contentOf:e?.frames?s:void 0})}function Fe(t){return new P(S(t)).elements()}function J(t,e){e.refs&&Ee();let n=new Q(
t,e),[o="",s=""]=pe(c(t,"URL")).split(/(?=[?#])(.*)/s),i=n.secrets.isIn(s)?o:o+s;return{html:n.write(),url:/^(?:https?|file):/.
test(i)?i:null}}function Ot({refs:t,nextRef:e,frame:n,children:o}){let s=k();return s.nextRef=Math.max(s.nextRef,e),{...J(document,{refs:t,
frame:n,contentOf:r=>o.includes(r)?`<!--frame ${o.indexOf(r)}-->`:""}),nextRef:s.nextRef}}return Ye(Dt);})();
return pagelens})()
